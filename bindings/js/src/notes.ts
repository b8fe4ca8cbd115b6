// What a world carries that does not move it. A snapshot keeps it in its attachment, in the form
// that src/formats/json/snapshot.cpp reads and writes.
import { CaromError, mismatch } from "./error.js";
import { asNumber, asObject } from "./fields.js";
import { joinHandle, splitHandle } from "./handles.js";
import { utf8 } from "./module.js";
import type { BallId } from "./types.js";

export interface Label {
  readonly color?: string;
  readonly name?: string;
}

export interface Notes {
  description: string;
  duration: number;
  labels: Map<BallId, Label>;
  /** A game's own attachment, which takes the place of all the above. */
  attachment?: Uint8Array;
}

export const blankNotes = (): Notes => ({ description: "", duration: 10, labels: new Map() });

export const copyOfNotes = (notes: Notes): Notes => ({ ...notes, labels: new Map(notes.labels) });

const longestText = 100_000;

function asText(value: unknown, place: string): string {
  if (typeof value !== "string") throw mismatch(place, "text", value);
  const bytes = utf8.encoder.encode(value);
  if (bytes.length > longestText)
    throw new CaromError(`${place} is longer than ${longestText} bytes`);
  return utf8.decoder.decode(bytes); // With no half of a surrogate pair.
}

/** `label` with the changes that are not undefined. Null removes. */
export function relabelled(
  label: Label | undefined,
  color: unknown,
  name: unknown,
): Label | undefined {
  const result: { color?: string; name?: string } = {};
  if (color === undefined) color = label?.color;
  if (name === undefined) name = label?.name;
  if (color != null) {
    if (typeof color !== "string" || !/^#([0-9a-f]{3}){1,2}$/i.test(color)) {
      throw mismatch("ball.color", 'a colour such as "#e8402a"', color);
    }
    result.color = color;
  }
  if (name != null) result.name = asText(name, "ball.name");
  return color == null && name == null ? undefined : result;
}

const signature = '{"carom": 1,';

export function attachmentOf(notes: Notes): Uint8Array {
  if (notes.attachment) return notes.attachment;
  const { description, duration } = notes;
  const labels = [...notes.labels].map(([ball, label]) => ({ ...splitHandle(ball), ...label }));
  return utf8.encoder.encode(
    signature + JSON.stringify({ description, duration, labels }).slice(1),
  );
}

export function notesOf(attachment: Uint8Array): Notes {
  const notes = blankNotes();
  if (utf8.decoder.decode(attachment.subarray(0, signature.length)) !== signature) {
    return attachment.length > 0 ? { ...notes, attachment } : notes;
  }
  try {
    const { description, duration, labels } = asObject(
      JSON.parse(utf8.decoder.decode(attachment)),
      "it",
    );
    notes.description = asText(description, "description");
    notes.duration = asNumber(duration, "duration");
    if (!Array.isArray(labels)) throw mismatch("labels", "a list", labels);
    for (const item of labels) {
      const { index, generation, color, name } = asObject(item, "a label");
      const ball = joinHandle(asNumber(index, "index"), asNumber(generation, "generation"));
      const label = relabelled(undefined, color, name);
      if (label) notes.labels.set(ball as BallId, label);
    }
    return notes;
  } catch (error) {
    throw new CaromError(`the snapshot's attachment is damaged: ${(error as Error).message}`);
  }
}
