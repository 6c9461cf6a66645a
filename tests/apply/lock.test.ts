import { expect, test } from "vitest";
import { tempVault } from "../support";
import { APPLIED, applierOn, change, fakeClock, intercepted, NOTES, plan, PLAN, scene } from "./scene";

const breath = () => new Promise<void>(setImmediate);
/** No lock ever expires. */
const stoppedClock = {
  now: () => 0,
  sleep: (milliseconds: number) => new Promise<void>((wake) => setTimeout(wake, milliseconds / 20)),
};

test.each(["one applier", "an applier each"])("applies that start together never interleave: %s", async (sharing) => {
  const vault = tempVault();
  const order: string[] = [];
  const files = intercepted(vault, async ({ target, perform }) => {
    await breath();
    if (target.endsWith(".md")) order.push(target[0]);
    return perform();
  });
  const shared = sharing === "one applier" ? applierOn(vault, files, stoppedClock) : null;
  const applies = ["a", "b", "c"].map((name) => {
    const changes = [1, 2, 3].map((number) => change(`${name}${number}.md`, null, name));
    return (shared ?? applierOn(vault, files, stoppedClock)).apply(plan(...changes));
  });
  await Promise.all(applies);
  expect(order.join("")).toMatch(/^(aaa|bbb|ccc){3}$/);
  expect(await applierOn(vault).history()).toHaveLength(3);
});

/** Starts the plan, and holds it up ahead of its third note. */
async function heldUp(vault, clock) {
  let resume, outcome;
  await new Promise<void>((reached) => {
    const files = intercepted(vault, async ({ target, perform }) => {
      const result = await perform();
      if (target === "npcs/marl.md" && !resume) await new Promise((wake) => ((resume = wake), reached()));
      return result;
    });
    outcome = applierOn(vault, files, clock).apply(PLAN);
  });
  return { resume, outcome };
}

test("an apply that is still running elsewhere is waited for, not reported as a crash", async () => {
  const { vault } = scene();
  const { resume, outcome } = await heldUp(vault, stoppedClock);
  const waiting = { now: stoppedClock.now, sleep: () => (resume(), breath()) };
  expect(await applierOn(vault, undefined, waiting).interrupted()).toBeNull();
  expect([await outcome, vault.state()]).toEqual([{ kind: "applied" }, APPLIED]);
});

test("a writer that was taken for dead stops when it wakes", async () => {
  const { vault, original } = scene();
  const clock = fakeClock();
  const { resume, outcome } = await heldUp(vault, clock);
  await applierOn(vault, undefined, clock).revert();
  resume();
  await expect(outcome).rejects.toThrow("another run took over");
  expect(vault.state()).toEqual(original);
});

test.each([
  ["fresh", `{"version":1,"renewed":1000000}`],
  ["cut short", `{"version":1,"renewed":10`],
  ["dated in the future", `{"version":1,"renewed":9000000}`],
])("a dead writer's claim that is %s blocks for under ten seconds", async (_, claim) => {
  const { vault } = scene();
  vault.write({ ".session-debrief/locks/dead.json": claim });
  const clock = fakeClock(1_000_000);
  expect(await applierOn(vault, undefined, clock).apply(PLAN)).toEqual({ kind: "applied" });
  expect(clock.now()).toBeGreaterThan(1_005_000);
  expect(clock.now()).toBeLessThan(1_010_000);
});

test("a live writer that never finishes is given up on", async () => {
  const { vault, original } = scene();
  const clock = fakeClock();
  const renew = () => vault.write({ ".session-debrief/locks/busy.json": `{"version":1,"renewed":${clock.now()}}` });
  renew();
  const renewing = { now: clock.now, sleep: () => (renew(), clock.sleep(2000)) };
  await expect(applierOn(vault, undefined, renewing).apply(PLAN)).rejects.toThrow("Another run");
  expect(vault.state()).toEqual(original);
});

test.each(["npcs/edda.md", "stub.md", "locks/"])(
  "a writer that stalls on %s and loses the lock writes no more",
  async (stall) => {
    const { vault, original } = scene();
    const clock = fakeClock();
    let phase = "starting";
    const files = intercepted(vault, async ({ target, perform }) => {
      if (phase === "writing" && target.startsWith(stall)) {
        phase = "overtaken";
        await applierOn(vault, undefined, clock).revert();
      } else if (target === "npcs/marl.md") {
        phase = "writing";
        await clock.sleep(2000);
      }
      return perform();
    });
    await expect(applierOn(vault, files, clock).apply(PLAN)).rejects.toThrow("another run took over");
    expect(vault.files()).toEqual(NOTES);
    expect(await applierOn(vault, undefined, clock).interrupted()).toBeNull();
    expect(vault.state()).toEqual(original);
  },
);
