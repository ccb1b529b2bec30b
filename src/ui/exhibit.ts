import { type RecordId, recordName } from '../protocol/ids.ts';
import type { Moment } from '../run/moment.ts';
import { type Line, type Size, span } from '../view/line.ts';
import { timed } from '../view/report/layout.ts';
import type { WhyLine } from '../view/story/why.ts';
import type { Dashboard } from './dashboard.ts';
import { lifeIn, lineOf, pastOf } from './menus/why.ts';
import { MARGIN, titleRule, wrapped } from './overlays/overlay.ts';
import { unlessRefused } from './refusal.ts';

/** The header, the verdict, a caption and the timeline stay on screen above it. */
const DASHBOARD_ROWS = 10;

/** What `show why m3` puts on screen. Unlike a menu it takes no keys, so that the lesson goes on around it. */
export class Exhibit {
  private told: { readonly record: RecordId; readonly moment: Moment; readonly lines: WhyLine[] } | null = null;

  /** Telling a life replays the run, so it is not done again for every frame in play. */
  lines({ focus, inspected, player }: Dashboard): WhyLine[] {
    if (focus.on !== 'why') return [];
    const { record } = focus;
    const { moment } = inspected;
    if (this.told?.record !== record || (this.told.moment !== moment && (!player.playing || moment.step))) {
      const unsent: WhyLine = { part: 'finding', atMs: null, text: 'It has not been sent yet.', tone: 'plain' };
      this.told = { record, moment, lines: unlessRefused(() => lifeIn(pastOf(inspected), record)) ?? [unsent] };
    }
    return this.told.lines;
  }

  draw(dashboard: Dashboard, { columns, rows }: Size): Line[] {
    const { focus } = dashboard;
    if (focus.on !== 'why') return [];
    const lines = this.lines(dashboard);
    const findings = lines.filter(({ part }) => part !== 'life').flatMap((line) => wrapped(lineOf(line), columns));
    const life = lines
      .filter(({ part }) => part === 'life')
      .flatMap(({ atMs, text, tone }) => timed(atMs ?? 0, text, tone, columns - 2).map((row) => [MARGIN, ...row]));
    const room = Math.max(1, rows - DASHBOARD_ROWS - findings.length - 2);
    const shown = life.length > room ? [...life.slice(0, room - 1), [span(' … w shows all of it', 'faint')]] : life;
    return [titleRule(`The life of ${recordName(focus.record)}`, columns), ...shown, ...findings];
  }
}
