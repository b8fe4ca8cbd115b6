/** A bad argument, scene or snapshot. The call that throws it has changed nothing. */
export class CaromError extends Error {
  override name = "CaromError";
  /** The field or argument at fault, as the message spells it, if the error is about one. */
  readonly field: string | undefined;

  constructor(message?: string, options?: ErrorOptions & { field?: string | undefined }) {
    super(message, options);
    this.field = options?.field;
  }
}

/** For a value that is not what `place` takes. */
export function mismatch(place: string, wanted: string, value: unknown): CaromError {
  return new CaromError(`${place} must be ${wanted}, not ${describe(value)}`, { field: place });
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 60))}`;
  if (typeof value === "bigint") return "a bigint";
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
