/** The receiving side of the network: what becomes of a packet, or of a request that was never answered. */
import type { KafkaError } from '../protocol/errors.ts';
import type { NodeId } from '../protocol/ids.ts';
import { type Answer, expectsResponse, type Request, type Response } from '../protocol/messages.ts';
import type { Connection, Task } from '../protocol/state/network.ts';
import { hostOf, isAlive } from '../protocol/state/queries.ts';
import type { Engine } from './engine.ts';
import {
  closeConnection,
  forgetIfDone,
  isBlocked,
  isOverdue,
  readOn,
  resetConnection,
  setWatchdog,
} from './network.ts';

function serve(engine: Engine, connection: Connection, request: Request): void {
  const { id, client, server } = connection;
  const sender = request.api === 'Produce' && !connection.closed ? hostOf(engine.world, client) : null;
  if (sender?.dropRequest) {
    sender.dropRequest = false;
    engine.emit(client, { type: 'dropped', what: 'request', peer: server });
    resetConnection(engine, connection);
    return;
  }
  connection.serving = request;
  engine.at(server, (node, behaviour, ctx) =>
    behaviour.onRequest?.(node, request, { connection: id, from: client }, ctx),
  );
  if (!expectsResponse(request)) readOn(engine, connection);
}

/** A server handles one request of a connection at a time, so a write that waits holds up those behind it. */
function onRequest(engine: Engine, connection: Connection, request: Request): void {
  if (connection.reset) return;
  if (!isAlive(hostOf(engine.world, connection.server))) resetConnection(engine, connection);
  else if (connection.serving || connection.unread.length > 0) connection.unread.push(request);
  else serve(engine, connection, request);
}

function errorsIn({ api, response, timedOut }: Answer): (KafkaError | null)[] {
  if (response === null) return api === 'Produce' ? [timedOut ? 'REQUEST_TIMED_OUT' : 'NETWORK_EXCEPTION'] : [];
  if ('results' in response) return response.results.map(({ error }) => error);
  return 'error' in response ? [response.error] : [];
}

function answer(
  engine: Engine,
  { client, server: peer, lane }: Connection,
  request: Request,
  response: Response | null,
  timedOut: boolean,
): void {
  // Responses come in the order of their requests, which is what pairs them.
  const paired = { api: request.api, peer, lane, request, response, timedOut } as Answer;
  engine.at(client, (node, behaviour, ctx) => {
    if (node.kind === 'producer' || node.kind === 'consumer') {
      for (const error of errorsIn(paired))
        if (error) ctx.emit({ type: 'error-received', error, api: request.api, peer });
    }
    behaviour.onAnswer?.(node, paired, ctx);
  });
}

/** Fails every request that is on a connection, oldest first. */
function disconnect(engine: Engine, connection: Connection, timedOut: boolean): void {
  const { client, server, lane, unanswered } = connection;
  const host = hostOf(engine.world, client);
  const { incarnation } = host;
  const isSameProcess = (): boolean => isAlive(host) && host.incarnation === incarnation;
  closeConnection(engine, connection);
  for (const { request } of unanswered) if (isSameProcess()) answer(engine, connection, request, null, timedOut);
  if (isSameProcess()) engine.at(client, (node, behaviour, ctx) => behaviour.onDisconnect?.(node, server, lane, ctx));
}

/** A producer's sender sleeps for a whole timeout after its last request, unless a response wakes it. */
function wakeSender(engine: Engine, producer: NodeId): void {
  const { routes, connections } = engine.world.network;
  for (const route of Object.values(routes[producer]?.produce ?? {})) {
    const connection = route.connection === null ? undefined : connections[route.connection];
    if (connection && isOverdue(connection, engine.nowMs)) disconnect(engine, connection, true);
  }
}

function onWatchdog(engine: Engine, connection: Connection): void {
  const watched = connection.lane === 'produce' ? connection.unanswered.slice(-1) : connection.unanswered;
  const deadlineMs = Math.min(...watched.map((sent) => sent.deadlineMs));
  connection.watchdogMs = Infinity;
  if (deadlineMs <= engine.nowMs) disconnect(engine, connection, true);
  else setWatchdog(engine, connection, deadlineMs);
}

/** Loses a packet that meets a cut, a stall or a dead machine. After that nothing but a reset gets through. */
function isLost(engine: Engine, connection: Connection, task: Task): boolean {
  if (task.type !== 'request' && task.type !== 'response' && task.type !== 'reset') return false;
  const isSilent = isBlocked(engine.world, connection) || hostOf(engine.world, task.node).status === 'powered-off';
  if (isSilent) connection.broken = true;
  return task.type === 'reset' ? isSilent : connection.broken;
}

export function deliver(engine: Engine, task: Exclude<Task, { type: 'alarm' }>): void {
  const connection = engine.world.network.connections[task.connection];
  const isForClient = task.type === 'response' || task.type === 'reset' || task.type === 'watchdog';
  if (!connection || (connection.closed && isForClient) || isLost(engine, connection, task)) return;
  const { paused } = hostOf(engine.world, task.node);
  if (paused) paused.push(task);
  else if (task.type === 'request') onRequest(engine, connection, task.request);
  else if (task.type === 'response') {
    connection.unanswered.shift();
    answer(engine, connection, task.request, task.response, false);
    if (connection.lane === 'produce') wakeSender(engine, connection.client);
  } else if (task.type === 'reset') disconnect(engine, connection, false);
  else if (task.type === 'watchdog') onWatchdog(engine, connection);
  else if (task.type === 'close') forgetIfDone(engine, connection);
  else {
    const request = connection.unread.shift();
    if (request) serve(engine, connection, request);
  }
}
