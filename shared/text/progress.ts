/** How far a long job has got. */
export interface Progress {
  /** What is being done, in words. */
  phase: string;
  /** Where in that phase, such as "round 3". */
  detail?: string;
}

export function progressText({ phase, detail }: Progress): string {
  return detail ? `${phase}, ${detail}` : phase;
}
