import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Executor } from '../check/search/executor.ts';
import type { Batch, Trials } from '../check/search/trial.ts';

const SCRIPT = new URL('./check-worker.js', import.meta.url);

/** Nearly all that a schedule allocates dies with it, and a roomy nursery lets it die there. */
const YOUNG_HEAP_MB = 96;

interface Job {
  readonly batch: Batch;
  readonly resolve: (trials: Trials) => void;
  readonly reject: (error: unknown) => void;
}

/** Runs batches on worker threads. They start at once, so as to load while the files are being read. */
export class Pool implements Executor {
  private readonly queue: Job[] = [];
  private readonly idle: Worker[] = [];
  private readonly jobs = new Map<Worker, Job | undefined>();
  private failure: Error | undefined;

  constructor(readonly width: number) {
    // Each thread compiles the engine for itself, and a search is over before inlining has paid for that.
    setFlagsFromString('--no-turbo-inlining');
    // With every core busy, a collection that waits for helper threads takes longer than one that has none.
    setFlagsFromString('--no-parallel-scavenge');
    for (let started = 0; started < width; started++) this.feed(this.start());
  }

  run(batch: Batch): Promise<Trials> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.queue.push({ batch, resolve, reject });
      const worker = this.idle.pop();
      if (worker) this.feed(worker);
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.jobs.keys()].map((worker) => worker.terminate()));
  }

  private start(): Worker {
    const worker = new Worker(SCRIPT, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } });
    worker.on('message', (trials: Trials) => {
      this.jobs.get(worker)?.resolve(trials);
      this.feed(worker);
    });
    worker.on('error', (error) => {
      // The thread is gone, and a search with a hole in it is worth nothing.
      for (const job of [this.jobs.get(worker), ...this.queue.splice(0)]) job?.reject(error);
      this.failure = error;
    });
    return worker;
  }

  private feed(worker: Worker): void {
    const job = this.queue.shift();
    this.jobs.set(worker, job);
    if (job) worker.postMessage(job.batch);
    else this.idle.push(worker);
  }
}
