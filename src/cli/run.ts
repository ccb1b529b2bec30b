import type { Command } from 'commander';
import { VERDICT_COUNTS } from '../protocol/commands.ts';
import { reportOf } from '../run/report.ts';
import { describeProblem, type Outcome, runScenario } from '../run/run.ts';
import { placeName } from '../scenario/errors.ts';
import { openScenario, SCENARIO_HELP, type VariationOptions, withVariation } from './options.ts';
import { complain, EXIT, printJson, printLines } from './output.ts';

export interface RunOptions extends VariationOptions {
  readonly json?: true;
}

export const verdictLine = ({ verdict }: Outcome): string =>
  VERDICT_COUNTS.map((count) => `${count} ${verdict[count].length}`).join('  ');

/** Puts a run's problems on standard error, and fails the call if an expectation was among them. */
export function reportProblems({ problems, passed }: Outcome, side = ''): void {
  for (const problem of problems) {
    const place = problem.step?.place;
    complain([place && placeName(place), side, describeProblem(problem)].filter(Boolean).join(': '));
  }
  if (!passed) process.exitCode = EXIT.failed;
}

function run(name: string, options: RunOptions): void {
  const outcome = runScenario(openScenario(name, options));
  if (options.json) printJson(reportOf(outcome));
  else printLines([verdictLine(outcome)]);
  reportProblems(outcome);
}

export function addRun(program: Command): void {
  withVariation(program.command('run'))
    .description('play a scenario without a terminal: the story, the logs and the verdict')
    .argument('<SCENARIO>', SCENARIO_HELP)
    .option('--json', 'print one JSON object')
    .action(run);
}
