import type { Action } from '../../protocol/commands.ts';
import { brokersOf, type Setup } from '../../protocol/setup.ts';
import { faultsOf, hitsConsumer, silencesProducer, victimOf } from './faults.ts';
import { type Episode, HOLDS, MOMENTS, Pacing, PROBE, type Schedule, WRITE } from './schedule.ts';

/** The schedules of a search, by their number of faults. Each inner list shares a beginning, and makes one batch. */
export class Plan {
  private readonly pacing: Pacing;
  private readonly faults: readonly Action[];

  constructor(
    private readonly setup: Setup,
    isEphemeral: boolean,
  ) {
    this.pacing = new Pacing(setup);
    this.faults = faultsOf(setup, isEphemeral);
  }

  faultless(): Schedule[][] {
    return [[this.pacing.faultless]];
  }

  /** The instants between two messages matter only to a fault that ends a process, or to the consumer's own. */
  private momentsFor(fault: Action): Episode['moment'][] {
    const isDeath = ['crash', 'power-off', 'wipe'].includes(fault.verb);
    const hasConsumer = Object.keys(this.setup.consumers).length > 0;
    if (hitsConsumer(fault)) return ['busy', 'calm'];
    if (!isDeath) return ['calm'];
    return MOMENTS.filter(
      (moment) => moment !== 'busy' || (hasConsumer && brokersOf(this.setup).includes(victimOf(fault))),
    );
  }

  /** Each fault at each of its moments, for each length of time, and both left standing and repaired. */
  single(): Schedule[][] {
    return this.faults.map((fault) =>
      this.momentsFor(fault).flatMap((moment) =>
        HOLDS.flatMap((hold) => {
          const moves = this.pacing.moves({ moment, fault, hold });
          const repair = this.pacing.repair(fault, false);
          if (moment !== 'calm' && !hitsConsumer(fault)) return hold === 'fenced' ? [moves] : [];
          return repair.length > 0 && hold !== 'evicted' ? [moves, [...moves, ...repair]] : [moves];
        }),
      ),
    );
  }

  /** Each second fault after a schedule of one. */
  after(first: Schedule, faults: readonly Action[]): Schedule[] {
    return faults.map((fault) => {
      const moment = hitsConsumer(fault) ? 'busy' : 'calm';
      return [...first, ...this.pacing.moves({ moment, fault, hold: 'fenced' })];
    });
  }

  /** A cut from some peers only is a second fault if it parts a broker from all brokers, or from all controllers. */
  seconds(): Action[] {
    const brokers = brokersOf(this.setup);
    return this.faults.filter((fault) => {
      if (fault.verb !== 'cut') return fault.verb !== 'pause';
      const among = fault.from.filter((peer) => brokers.includes(peer)).length;
      const isOfOneSort = among === 0 || (among === fault.from.length && among === brokers.length - 1);
      return brokers.includes(victimOf(fault)) && isOfOneSort && !silencesProducer(fault);
    });
  }

  /** Each fault after a beginning, followed by writes until one is acknowledged. */
  probes(first: Schedule | null, faults: readonly Action[] = this.faults): Schedule[] {
    if (first === null) return [[PROBE]];
    return faults
      .filter((fault) => !silencesProducer(fault) && !hitsConsumer(fault))
      .map((fault) => [...first, WRITE, [fault], PROBE]);
  }

  /** Any faults at any moments, with repairs in any order. `draw(n)` is a whole number below n. */
  random(count: number, draw: (bound: number) => number): Schedule {
    const pick = <T>(items: readonly T[]): T => items[draw(items.length)] as T;
    const standing: Action[] = [];
    const moves = [];
    for (let made = 0; made < count; made++) {
      // By kind first, or cuts, which are many, would crowd out the rest.
      const { verb } = pick(pick([this.faults, this.faults.filter((fault) => fault.verb !== 'cut')]));
      const fault = pick(this.faults.filter((each) => each.verb === verb));
      const moment = draw(2) === 0 ? 'calm' : pick(this.momentsFor(fault));
      moves.push(...this.pacing.moves({ moment, fault, hold: pick(HOLDS) }));
      standing.push(fault);
      for (const mended of draw(3) === 0 ? standing.splice(draw(standing.length), 1) : []) {
        moves.push(...this.pacing.repair(mended, draw(2) === 0));
      }
    }
    return moves;
  }
}
