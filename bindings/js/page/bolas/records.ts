// The best winning score of each level. A browser that refuses storage keeps them for the visit.

const key = (level: number): string => `carom.bolas.1.best.${level}`;
const ofThisVisit = new Map<number, number>();

/** Read anew each time, since another of the browser's tabs may have written it. */
function stored(level: number): number {
  try {
    return Number(localStorage.getItem(key(level))) || 0;
  } catch {
    return 0;
  }
}

/** Zero for a level that has not been won. */
export const bestScore = (level: number): number =>
  Math.max(stored(level), ofThisVisit.get(level) ?? 0);

/** Returns whether it is a new best. */
export function recordScore(level: number, score: number): boolean {
  if (score <= bestScore(level)) return false;
  try {
    localStorage.setItem(key(level), String(score));
  } catch {
    ofThisVisit.set(level, score);
  }
  return true;
}
