import type { Event } from '../../protocol/events.ts';
import type { Moment } from '../../run/moment.ts';
import { printCommand } from '../../scenario/commands/print.ts';
import { type Line, type Style, span, verbatim, wrap } from '../line.ts';
import { timed } from '../report/layout.ts';
import { sentenceOf } from '../story/sentence.ts';
import type { Sentence } from '../story/teller.ts';
import { hintParts } from './chrome.ts';
import type { Notice, ScreenInput } from './input.ts';
import { flowed } from './parts.ts';
import { settledVerdict } from './verdict.ts';

/** An event is on screen for many frames, and may name a great many records. */
const told = new WeakMap<Event, Sentence>();

/** How many later events one step of weight is worth. */
const STAYING_POWER = 6;

/** The latest events in a number of rows. The heavier stay longer, but the heaviest of the newest is always there. */
export function eventLines({ recent, run }: Moment, width: number, rows: number): Line[] {
  const newestMs = recent.at(-1)?.atMs;
  const candidates = recent.map((event, at) => {
    const sentence = told.get(event) ?? sentenceOf(event, run.world);
    told.set(event, sentence);
    return { event, sentence, at, rank: at + sentence.weight * STAYING_POWER };
  });
  candidates.sort((a, b) => b.rank - a.rank);
  const newest = candidates.findIndex(({ event }) => event.atMs === newestMs);
  if (rows > 1) candidates.unshift(...candidates.splice(newest, 1));

  const chosen: { at: number; lines: Line[] }[] = [];
  let room = rows;
  for (const { event, sentence, at } of candidates) {
    if (room <= 0) break;
    const wrapped = timed(event.atMs, sentence.text, sentence.tone, width);
    const lines = wrapped.length <= room ? wrapped : timed(event.atMs, sentence.text, sentence.tone, Infinity);
    chosen.push({ at, lines });
    room -= lines.length;
  }
  return chosen.sort((a, b) => a.at - b.at).flatMap(({ lines }) => lines);
}

const barred = (paragraphs: readonly Line[], width: number, bar = span('▌ ', 'accent')): Line[] =>
  paragraphs.flatMap((paragraph) => wrap(paragraph, width - 2)).map((line) => [bar, ...line]);

function endingOf({ moment, versus, offers = [] }: ScreenInput, width: number): Line[] {
  const verdict = (label: string, side: Moment): Line[] =>
    side.run.progress.phase === 'settled' ? [[verbatim(`${label}: `, 'strong'), ...settledVerdict(side)]] : [];
  const verdicts = versus
    ? [...verdict(versus.labels[0], moment), ...verdict(versus.labels[1], versus.moment)]
    : verdict('Verdict', moment);
  const isOver = versus?.moment.run.progress.phase === 'settled' && versus.say !== '';
  const moral = isOver ? [[verbatim(versus.say, 'strong')]] : [];
  return barred([...verdicts, ...moral, ...flowed(hintParts(offers), width - 2, '   ')], width);
}

/** The caption, whole; or what stands in its place when it may no longer be true. */
export function captionLines(input: ScreenInput, width: number): Line[] {
  const { moment, offScript, versus } = input;
  const { phase, problems } = moment.run.progress;
  const aside = (text: string, style: Style): Line[] => barred([[span(text, style)]], width, span('▌ ', style));
  if (phase === 'halted') return aside(`Stopped: ${problems.at(-1)?.message}.`, 'bad');
  if (phase === 'settled') return endingOf(input, width);
  if (phase === 'settling') return aside('Settling: every fault is healed, and time runs until all is quiet.', 'plain');
  if (offScript) return aside('Off script: the captions are held, as they may no longer be true. z goes back.', 'warn');
  const { caption, question } = moment.stage;
  if (!caption) return [];
  // A caption speaks of the lesson's own settings only.
  const side = versus ? [verbatim(`${versus.labels[0]}: `, 'faint')] : [];
  const text = [...side, verbatim(caption.text, 'strong')];
  if (caption.isQuestion) return barred([text], width, span('? ', 'accent'));
  return barred([question === null ? text : [span('Answer: ', 'accent'), ...text]], width);
}

const NOTICES: Readonly<Record<Notice['kind'], readonly [prefix: string, style: Style]>> = {
  info: ['', 'accent'],
  refusal: ['× ', 'bad'],
  command: ['› ', 'accent'],
};

/** What a key press did or could not do, and any fault that waits for its moment. */
export function noticeLines({ notice, armed = [] }: ScreenInput, width: number): Line[] {
  const lines: Line[] = [];
  if (armed.length > 0)
    lines.push([span('ARMED', 'warnBadge'), verbatim(` ${armed.map(printCommand).join(', then ')}`)]);
  if (notice) {
    const [prefix, style] = NOTICES[notice.kind];
    lines.push(...wrap([span(prefix, style), verbatim(notice.text, style)], width));
  }
  return lines;
}
