// The main loop: it reads the controls, advances the game and draws.
import { boardGeometry } from "./board.js";
import { Controls } from "./controls.js";
import { Game } from "./game.js";
import { View } from "./view.js";

/** After a stall or a hidden tab, time goes on from where it was. */
const longestFrameSeconds = 0.1;

function show(id: string, text: string): void {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

function showScore({ home, marbles, falls, seconds, isWon }: Game): void {
  show("home", `${home.size} of ${marbles.length}`);
  show("falls", String(falls));
  show("time", seconds.toFixed(1));
  show("banner", isWon ? `All home in ${seconds.toFixed(1)} seconds` : "");
}

async function play(canvas: HTMLCanvasElement): Promise<void> {
  const geometry = boardGeometry();
  const [view, controls] = [new View(canvas, geometry), new Controls(canvas)];
  let game = await Game.start(geometry);

  async function restart(): Promise<void> {
    const next = await Game.start(geometry);
    game.world.dispose();
    game = next;
  }
  document.getElementById("restart")?.addEventListener("click", () => void restart());
  addEventListener("keydown", ({ key, repeat }) => {
    if (key.toLowerCase() === "r" && !repeat) void restart();
  });

  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  for (let before = await nextFrame(); ;) {
    const now = await nextFrame();
    game.advance(Math.min((now - before) / 1000, longestFrameSeconds), controls.lean());
    view.draw(game);
    showScore(game);
    before = now;
  }
}

play(document.querySelector("canvas") as HTMLCanvasElement).catch((error: unknown) => {
  show("banner", `The game cannot run. ${String(error)}`);
});
