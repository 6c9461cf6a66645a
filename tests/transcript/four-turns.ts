// The four turns that each form of a file holds.

import { read, speeches } from "./scene";

export const SAID = ["The gate is shut.", "I knock twice.", "A hatch slides open.", "I show my pass."];
export const [A, B, C, D] = SAID;
export const NAMES = ["Wren", "Odo", "Wren", "Odo"];
export const TURNS = SAID.map((text, at) => `${NAMES[at]}: ${text}`);
export const each = <T>(make: (name: string, text: string, at: number) => T) =>
  SAID.map((text, at) => make(NAMES[at], text, at));
export const lines = (make: (name: string, text: string, at: number) => string) => each(make).join("\n");
export const heard = async (text: string) => speeches((await read(text)).turns);
