// The inference bundle has these in place of the globals. Touching Node's own loads its whole HTTP client, which
// takes as long as starting Node. API Gateway passes whole bodies, so the application needs no more than this.

export class Headers extends Map<string, string> {
  constructor(values: Record<string, string | undefined> = {}) {
    super();
    for (const [name, value] of Object.entries(values)) if (value !== undefined) this.set(name, value);
  }

  override get(name: string): string | undefined {
    return super.get(name.toLowerCase());
  }

  override has(name: string): boolean {
    return super.has(name.toLowerCase());
  }

  override set(name: string, value: string): this {
    return super.set(name.toLowerCase(), value);
  }
}

export class Response {
  readonly content: string | Uint8Array | null;
  readonly status: number;
  readonly headers: Headers;

  constructor(
    content: string | Uint8Array | null,
    { status = 200, headers }: { status?: number; headers?: Headers | Record<string, string> } = {},
  ) {
    this.content = content;
    this.status = status;
    this.headers = headers instanceof Headers ? headers : new Headers(headers);
  }
}
