import { printScenario } from '../scenario/print.ts';
import type { CheckResult, Finding, Searched } from './check.ts';
import type { Config } from './settings/effective.ts';

/** What `check --json` prints. */
interface CheckReport extends Pick<Config, 'topic' | 'settings' | 'assumptions' | 'warnings'> {
  readonly version: 1;
  readonly searched: Searched;
  readonly findings: readonly (Omit<Finding, 'scenario'> & { readonly scenario: string })[];
}

export function checkReportOf({ config, searched, findings }: CheckResult): CheckReport {
  const { topic, settings, assumptions, warnings } = config;
  const printed = findings.map((finding) => ({ ...finding, scenario: printScenario(finding.scenario) }));
  return { version: 1, topic, settings, assumptions, warnings, searched, findings: printed };
}
