import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Executor } from '../check/search/executor.ts';
import type { Batch, Trial } from '../check/search/trial.ts';

/** Nearly all that a schedule allocates dies with it, and a roomy nursery lets it die there. */
const YOUNG_HEAP_MB = 96;

interface Job {
  readonly batch: Batch;
  readonly resolve: (trials: Trial[]) => void;
  readonly reject: (error: unknown) => void;
}

/** Runs batches on worker threads, which start only once there is work for them. */
export class Pool implements Executor {
  private readonly queue: Job[] = [];
  private readonly idle: Worker[] = [];
  private readonly jobs = new Map<Worker, Job | undefined>();

  constructor(
    readonly width: number,
    private readonly script = new URL('./check-worker.js', import.meta.url),
  ) {
    // Each thread compiles the engine for itself, and a search is over before inlining has paid for that.
    setFlagsFromString('--no-turbo-inlining');
  }

  run(batch: Batch): Promise<Trial[]> {
    return new Promise((resolve, reject) => {
      this.queue.push({ batch, resolve, reject });
      const worker = this.idle.pop() ?? (this.jobs.size < this.width ? this.start() : undefined);
      if (worker) this.feed(worker);
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.jobs.keys()].map((worker) => worker.terminate()));
  }

  private start(): Worker {
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } });
    worker.on('message', (trials: Trial[]) => {
      this.jobs.get(worker)?.resolve(trials);
      this.feed(worker);
    });
    worker.on('error', (error) => {
      // The thread is gone, and a search with a hole in it is worth nothing.
      for (const job of [this.jobs.get(worker), ...this.queue.splice(0)]) job?.reject(error);
      this.jobs.delete(worker);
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
