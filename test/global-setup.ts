import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** Gives each run of the suite a folder of its own, for the built program and for files that tests write. */
export function setup(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), 'reltui-test-'));
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
