import { OFFSETS_TOPIC } from '../../protocol/ids.ts';
import type { Request } from '../../protocol/messages.ts';
import type { Consumer } from '../../protocol/state/consumer.ts';
import { NONE } from '../../protocol/state/log.ts';
import { askCoordinator } from '../cluster-view.ts';
import type { Context } from '../context.ts';

export const ask = (
  { fetcher, config }: Consumer,
  request: Request,
  ctx: Context,
  timeoutMs = config['request.timeout.ms'],
): boolean => askCoordinator(fetcher.view, [OFFSETS_TOPIC, config['group.id']], 'group', request, timeoutMs, ctx);

/** How a member identifies itself. The coordinator refuses an old generation, and an id that it has dropped. */
export const credentials = ({ config, member }: Consumer): { group: string; memberId: string; generation: number } => ({
  group: config['group.id'],
  memberId: member.memberId ?? '',
  generation: member.generation,
});

/** Its partitions may have a new owner already, though it goes on with the records in hand. */
export function loseMembership({ member, config }: Consumer, cause: 'poll-timeout' | 'evicted', ctx: Context): void {
  Object.assign(member, { state: 'unjoined', memberId: null, generation: NONE, mustRejoin: false });
  ctx.emit({ type: 'membership-lost', group: config['group.id'], cause });
}
