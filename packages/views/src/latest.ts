/**
 * Coalesces requests: one is in flight at a time, and only the newest pending one is sent next. Responses arrive in
 * order, and fast scrolling queues no work.
 */
export class Latest<Request, Response> {
  readonly #send: (request: Request) => Promise<Response>;
  readonly #deliver: (outcome: RequestOutcome<Request, Response>) => void;
  #pending: Request | undefined;
  #isBusy = false;
  #isClosed = false;

  constructor(
    send: (request: Request) => Promise<Response>,
    deliver: (outcome: RequestOutcome<Request, Response>) => void,
  ) {
    this.#send = send;
    this.#deliver = deliver;
  }

  submit(request: Request): void {
    this.#pending = request;
    if (!this.#isBusy) void this.#drain();
  }

  /** Discards the pending request and the response in flight. */
  close(): void {
    this.#isClosed = true;
    this.#pending = undefined;
  }

  async #drain(): Promise<void> {
    this.#isBusy = true;
    while (this.#pending !== undefined) {
      const request = this.#pending;
      this.#pending = undefined;
      const outcome = await this.#send(request).then(
        (response) => ({ request, response }),
        (error: unknown) => ({ request, error: error instanceof Error ? error.message : String(error) }),
      );
      if (!this.#isClosed) this.#deliver(outcome);
    }
    this.#isBusy = false;
  }
}

export interface RequestOutcome<Request, Response> {
  readonly request: Request;
  readonly response?: Response;
  readonly error?: string;
}
