import type { Command } from 'commander';
import { reportOf } from '../run/report.ts';
import { describeProblem, type Outcome, runScenario } from '../run/run.ts';
import { InputError } from '../scenario/errors.ts';
import { otherSide } from '../scenario/vary.ts';
import { openScenario, SCENARIO_HELP, withVariation } from './options.ts';
import { printJson, printLines } from './output.ts';
import { type RunOptions, reportProblems, verdictLine } from './run.ts';

/** An `until` that happens on one side is where the runs part. One that happens on neither is a mistake. */
function checkUntils(base: Outcome, versus: Outcome): void {
  const missed = ({ problems }: Outcome): Outcome['problems'] => problems.filter(({ kind }) => kind === 'until');
  const onBoth = missed(base).find(({ step }) => missed(versus).some((other) => other.step?.place === step?.place));
  if (onBoth) throw new InputError(describeProblem(onBoth), onBoth.step?.place);
}

function compare(name: string, { set, seed, json }: RunOptions): void {
  const scenario = openScenario(name, { seed });
  const other = otherSide(scenario, set);
  const base = runScenario(scenario, { patient: true });
  const versus = runScenario(other, { patient: true });
  checkUntils(base, versus);
  if (json) printJson({ base: reportOf(base), versus: reportOf(versus) });
  else printLines([`base    ${verdictLine(base)}`, `versus  ${verdictLine(versus)}`]);
  reportProblems(base);
  reportProblems(versus, 'versus');
}

export function addCompare(program: Command): void {
  withVariation(program.command('compare'))
    .description('run a scenario beside its versus, or beside itself under --set')
    .argument('<SCENARIO>', SCENARIO_HELP)
    .option('--json', 'print both reports as one JSON object')
    .action(compare);
}
