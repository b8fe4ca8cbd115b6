// What a world carries that does not move it. A snapshot keeps it in its attachment, in the form
// that src/formats/json/snapshot.cpp reads and writes.
import { CaromError, mismatch } from "./error.js";
import { asNumber, asObject } from "./fields.js";
import { joinHandle, splitHandle } from "./handles.js";
import { asText, BallLabels, type Label, unlabelled } from "./labels.js";
import { utf8 } from "./module.js";
import type { BallId } from "./types.js";

export interface Notes {
  description: string;
  duration: number;
  labels: BallLabels;
  /** Of the balls that each source pours, unless they have their own. */
  sourceLabels: readonly Label[];
  /** A game's own attachment, which takes the place of all the above. */
  attachment?: Uint8Array;
}

export const blankNotes = (): Notes => ({
  description: "",
  duration: 10,
  labels: new BallLabels(),
  sourceLabels: [],
});

export const copyOfNotes = (notes: Notes): Notes => ({ ...notes, labels: notes.labels.copy() });

const signature = '{"carom": 1,';

export function attachmentOf(notes: Notes, labelled: () => [BallId, Label][]): Uint8Array {
  if (notes.attachment) return notes.attachment;
  const { description, duration, sourceLabels } = notes;
  const labels = labelled().map(([ball, label]) => ({ ...splitHandle(ball), ...label }));
  const sources = sourceLabels.length > 0 ? sourceLabels : undefined;
  return utf8.encoder.encode(
    signature + JSON.stringify({ description, duration, labels, sources }).slice(1),
  );
}

export function notesOf(attachment: Uint8Array): Notes {
  const notes = blankNotes();
  if (utf8.decoder.decode(attachment.subarray(0, signature.length)) !== signature) {
    return attachment.length > 0 ? { ...notes, attachment } : notes;
  }
  try {
    const {
      description,
      duration,
      labels,
      sources = [],
    } = asObject(JSON.parse(utf8.decoder.decode(attachment)), "it");
    notes.description = asText(description, "description");
    notes.duration = asNumber(duration, "duration");
    if (!Array.isArray(labels)) throw mismatch("labels", "a list", labels);
    for (const item of labels) {
      const [{ index, generation }, label] = unlabelled(item, "a label");
      const ball = joinHandle(asNumber(index, "index"), asNumber(generation, "generation"));
      notes.labels.set(ball as BallId, label);
    }
    if (!Array.isArray(sources)) throw mismatch("sources", "a list", sources);
    notes.sourceLabels = sources.map((item) => unlabelled(item, "a source")[1]);
    return notes;
  } catch (error) {
    throw new CaromError(`the snapshot's attachment is damaged: ${(error as Error).message}`);
  }
}
