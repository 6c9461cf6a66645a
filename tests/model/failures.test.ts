import { describe, expect, test, vi } from "vitest";
import { sleep } from "../../plugin/cli/model/http.mts";
import { MOST_REPLIES } from "../../plugin/src/shell/model/cache";
import { replay } from "../../plugin/src/shell/model/run";
import { HANG, HANG_UP, Raw } from "../support/model-server";
import {
  careful,
  firstMilestone,
  isReading,
  LONG_TRANSCRIPT,
  READING,
  runLoop,
  said,
  savedAnswers,
  scene,
  setUp,
  turnsIn,
} from "./session";

const KEY = "sk-test-0123456789abcdef";
const LONG = { "game.txt": LONG_TRANSCRIPT };
const openAi = (message, finish_reason = "stop", more = {}) =>
  new Raw(200, { choices: [{ message, finish_reason }], ...more });
const failure = (status, error, headers = {}) => new Raw(status, { error }, headers);

describe("a passing failure is waited out", () => {
  test.each([
    ["Retry-After in seconds", "openai", failure(429, { code: "rate_limit_exceeded" }, { "Retry-After": "7" }), 7000],
    ["retry-after-ms first", "openai", failure(429, {}, { "retry-after-ms": "250", "retry-after": "9" }), 250],
    ["Gemini's delay in the body", "gemini", new Raw(429, [{ error: { details: [{ retryDelay: "41s" }] } }]), 42_000],
    ["an overloaded server", "anthropic", failure(529, { type: "overloaded_error" }), 1000],
    ["x-should-retry", "openai", failure(400, {}, { "x-should-retry": "true" }), 1000],
    ["an error sent with status 200", "openrouter", failure(200, { code: 502, message: "Provider down" }), 1000],
    ["a gateway's HTML", "compatible", new Raw(502, "<html>Bad gateway</html>"), 1000],
    ["a dropped connection", "ollama", HANG_UP, 500],
  ])("%s", async (_, provider, first, wait) => {
    const { run, waits, server } = await runLoop((request, index) => (index === 0 ? first : careful(request)), {
      provider,
      contextTokens: 32_000,
    });
    expect(await run()).toBe(true);
    expect([waits, server.requests.length]).toEqual([[wait], 2]);
  });

  test("Retry-After as a date", async () => {
    const later = () => failure(503, {}, { "retry-after": new Date(Date.now() + 90_000).toUTCString() });
    const { run, waits } = await runLoop((request, index) => (index === 0 ? later() : careful(request)));
    await run();
    expect(waits).toEqual([expect.toSatisfy((ms) => ms > 30_000 && ms <= 90_000)]);
  });

  test("for longer each time, and not for ever", async () => {
    const { run, waits } = await runLoop(() => failure(500, { message: "Out of memory" }));
    await expect(run()).rejects.toThrow("is busy or failing (status 500: Out of memory)");
    expect(waits).toEqual([1000, 2000, 4000, 8000]);
  });

  test("for minutes when the service is overloaded", async () => {
    const { run, waits } = await runLoop(() => failure(529, { message: "Overloaded" }), { provider: "anthropic" });
    const shown: number[] = [];
    await expect(run({ progress: ({ waitMs }) => shown.push(waitMs) })).rejects.toThrow("is busy or failing");
    expect(waits.map((ms) => ms / 1000)).toEqual([1, 2, 4, 8, 16, 32, 60, 60, 60]);
    expect(shown).toEqual([0, ...waits]);
  });
});

test("a schema that is too complex for the server is left out", async () => {
  const refusal = failure(400, { message: "Schema is too complex for compilation." });
  const { run, server } = await runLoop((request) => (request.body.output_config.format ? refusal : careful(request)), {
    provider: "anthropic",
  });
  expect([await run(), server.requests.length]).toEqual([true, 2]);
});

describe("a lasting failure stops the debrief with a message, and writes nothing", () => {
  test.each([
    ["a wrong key", "openai", failure(401, { message: `Incorrect API key: ${KEY}` }), "did not accept the API key"],
    ["Gemini's wrong key", "gemini", new Raw(400, [{ error: { message: "API key not valid" } }]), "the API key"],
    ["no quota", "openai", failure(429, { type: "insufficient_quota" }), "out of credit"],
    ["a spend cap", "anthropic", failure(429, { message: "Monthly spend limit reached" }), "out of credit"],
    ["no credit", "openrouter", failure(402, { message: "Add credits" }), "out of credit"],
    [
      "what OpenRouter's provider said",
      "openrouter",
      failure(400, {
        message: "Provider returned error",
        metadata: { provider_name: "Acme", raw: '{"error":{"message":"Bad role"}}' },
      }),
      "Provider returned error: Acme: Bad role",
    ],
    ["a long wait", "openai", failure(429, {}, { "retry-after": "3600" }), "asks to wait 60 minutes"],
    ["a missing model", "ollama", failure(404, "model not found"), 'Run "ollama pull test-model"'],
    ["a redirect", "compatible", new Raw(307, "", { location: "/elsewhere" }), "redirects to another address"],
    ["a refusal", "openai", openAi({ content: null, refusal: "I can't help." }), "declined to answer (I can't help)"],
    ["a content filter", "openai", openAi({ content: "" }, "content_filter"), "declined to answer"],
    ["Gemini's filter", "gemini", openAi(undefined, "content_filter: PROHIBITED_CONTENT"), "declined to answer"],
    ["a closed account", "openai", failure(403, { message: "Account suspended" }), "rejected the request"],
    ["LM Studio's overflow", "lm-studio", failure(400, "n_keep (9000) >= n_ctx (4096)"), "does not fit in the context"],
    ["Anthropic's refusal", "anthropic", new Raw(200, { content: [], stop_reason: "refusal" }), "declined to answer"],
    ["an overflow", "llama-cpp", failure(400, { type: "exceed_context_size_error" }), "does not fit in the context"],
    ["an error that repeats the key", "openai", failure(400, { message: `Bad: ${KEY}` }), "(status 400: Bad: [key])"],
  ])("%s", async (_, provider, response, message) => {
    const { vault, server, debrief } = await setUp(() => response, {}, provider);
    const before = vault.state();
    const { code, stdout, stderr } = await debrief(["--apply"], { SESSION_DEBRIEF_API_KEY: KEY });
    expect([code, stdout, server.requests.length]).toEqual([1, "", 1]);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain(KEY);
    expect(vault.state()).toEqual(before);
  });

  test("a stopped server", async () => {
    const { server, debrief } = await setUp();
    server.stop();
    const { code, stderr } = await debrief();
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Could not reach .*ECONNREFUSED.*Start Ollama/)]);
  });

  test.each([
    ["prose", "Once upon a time.", "holds no JSON"],
    ["other JSON", { tale: "A tale", moral: "None" }, "is not the JSON that the prompt asks for"],
    ["a web page", new Raw(200, "<html>Sign in</html>"), "is not what a model server sends"],
  ])("%s, after one reminder", async (_, response, fault) => {
    const { server, debrief } = await setUp(() => response);
    expect((await debrief()).stderr).toMatch(new RegExp(`Error: Reading the session failed.*${fault}`));
    expect(server.requests.map(({ prompt }) => prompt.includes(`your last reply ${fault}`))).toEqual([false, true]);
  });

  test("an empty reply, after one more request, and it is not saved", async () => {
    const { vault, server, debrief } = await setUp(
      (request, index) => (index < 2 ? { scenes: [] } : firstMilestone(request)),
      LONG,
    );
    const before = vault.state();
    const { code, stderr } = await debrief(["--apply"]);
    expect([code, stderr, server.requests.length]).toEqual([1, expect.stringContaining("reported nothing"), 2]);
    expect(vault.state()).toEqual(before);
    expect((await debrief()).code).toBe(0);
  });

  test("a reply that is all invented, which the next run does not reuse", async () => {
    const invented = scene(said(2, "a dragon lands on the roof of the inn", "A dragon landed."));
    const { debrief } = await setUp((_, index) => (index === 0 ? invented : READING));
    expect((await debrief()).stderr).toContain("found nothing that the transcript bears out");
    expect((await debrief()).code).toBe(0);
  });

  test("a key with a line break in it", async () => {
    const { server, debrief } = await setUp();
    const { stderr } = await debrief([], { SESSION_DEBRIEF_API_KEY: `${KEY}\nmore` });
    expect([server.requests, stderr.includes("Enter it again"), stderr.includes(KEY)]).toEqual([[], true, false]);
  });
});

describe("a part that is too much is halved", () => {
  const cutOff = '{"scenes": [{"title": "The road", "events": [{"n": 1, "text": "They pa';
  test.each([
    ["OpenAI's length limit", "openai", openAi({ content: cutOff }, "length")],
    ["Anthropic's", "anthropic", new Raw(200, { content: [{ text: cutOff }], stop_reason: "max_tokens" })],
    ["Ollama's", "ollama", new Raw(200, { message: { content: cutOff }, done: true, done_reason: "length" })],
    ["Ollama's overflow", "ollama", failure(400, "the input length exceeds the context length")],
    ["Anthropic's overflow", "anthropic", failure(400, { message: "prompt is too long: 9 tokens > 8 maximum" })],
    [
      "a prompt cut short in silence",
      "lm-studio",
      openAi({ content: "{}" }, "stop", { usage: { prompt_tokens: 1024 } }),
    ],
    ["JSON that stays broken", "ollama", "{ events: oops }"],
    ["a time-out", "ollama", HANG],
  ])("%s", async (_, provider, response) => {
    const isWhole = ({ prompt }) => turnsIn(prompt).length === 120;
    const { run, job, server } = await runLoop((request) => (isWhole(request) ? response : firstMilestone(request)), {
      provider,
      files: LONG,
      contextTokens: 16_384,
    });
    // The time limit of a request that hangs is up as soon as the server has it.
    const timeUp = async (ms, signal) => {
      const asked = server.requests.length;
      if (response !== HANG || asked > 0) return sleep(ms, signal);
      await expect.poll(() => server.requests.length).toBe(1);
    };
    await run({ sleep: timeUp });
    const parts = server.requests.filter((request) => isReading(request.prompt) && !isWhole(request));
    expect(parts.map(({ prompt }) => turnsIn(prompt).length).reduce((a, b) => a + b)).toBe(120);
    expect((await job.data({})).events).toHaveLength(2);

    // Only a time-out is worth another try at the whole, and the saved halves still serve a reopened review.
    const asked = server.requests.length;
    const consent = vi.fn(async () => false);
    expect([await run({ consent }), consent.mock.calls.length]).toEqual(response === HANG ? [false, 1] : [true, 0]);
    const config = { provider, model: "test-model", baseUrl: server.url, contextTokens: 16_384 };
    expect(await replay(job, {}, { config, store: job.workspace.files.store })).toBe(true);
    expect(server.requests).toHaveLength(asked);
  });

  test("three times at most", async () => {
    const { server, debrief } = await setUp(() => failure(400, "exceeds the context length"), LONG);
    expect((await debrief()).code).toBe(1);
    expect(server.requests.map(({ prompt }) => Math.round(120 / turnsIn(prompt).length))).toEqual([1, 2, 4, 8]);
  });

  test("and of one that cannot be, the finished findings are kept, with a warning", async () => {
    const content = JSON.stringify(READING).split('"discoveries"')[0].concat('"discoveries":[{"n');
    const { debrief } = await setUp(
      (request) => (isReading(request.prompt) ? openAi({ content }, "length") : careful(request)),
      {},
      "openai",
    );
    const { events, warnings } = (await debrief()).result;
    expect([events.length, warnings]).toEqual([3, [expect.stringContaining("reply was cut off")]]);
  });
});

test("a server that never answers is given up on", async () => {
  const { server, debrief } = await setUp(() => HANG);
  expect((await debrief(["--timeout", "1"])).stderr).toContain("did not answer within 1 s");
  expect(server.requests.length).toBeLessThanOrEqual(2);
});

describe("a request is simplified for a server that", () => {
  test.each([
    ["takes no schema", "This response_format is unavailable", (body) => "response_format" in body],
    ["cannot think", "Unrecognized request argument supplied: reasoning_effort", (body) => "reasoning_effort" in body],
    ["has the older limit field", "Unknown field max_completion_tokens", (body) => !body.max_tokens],
    ["allows only short replies", "max_completion_tokens is too large", (body) => body.max_completion_tokens > 4096],
  ])("%s", async (_, message, offends) => {
    const { server, debrief } = await setUp(
      (request) => (offends(request.body) ? failure(400, { message }) : careful(request)),
      {},
      "openai",
    );
    expect((await debrief()).result.events).toHaveLength(3);
    expect(server.requests.slice(-2).map(({ body }) => offends(body))).toEqual([true, false]);
  });

  test.each([
    [
      "anthropic",
      failure(400, { message: "output_config.effort: not supported" }),
      "output_config",
      (body) => body.output_config.effort,
    ],
    [
      "openrouter",
      failure(404, { message: "No endpoints can handle the requested parameters" }),
      "response_format",
      (body) => body.reasoning,
    ],
  ])("cannot think at %s, and keeps its schema", async (provider, refusal, schema, offends) => {
    const { server, debrief } = await setUp(
      (request) => (offends(request.body) ? refusal : careful(request)),
      {},
      provider,
    );
    expect([(await debrief()).code, server.requests.length]).toEqual([0, 2]);
    expect(JSON.stringify(server.requests[1].body[schema])).toContain("json_schema");
  });
});

describe("hosted parts run side by side", () => {
  /** Holds back every reply until three requests have come. */
  function together(respond) {
    let resolve = () => {};
    const promise = new Promise<void>((release) => (resolve = release));
    return async (request, index) => {
      if (index === 2) resolve();
      await promise;
      return respond(request, index);
    };
  }
  const options = { files: LONG, contextTokens: 4096 };

  test("and each learns that the server wants a simpler request", async () => {
    const refusal = failure(400, { message: "Unsupported parameter: reasoning_effort" });
    const respond = (request) => (request.body.reasoning_effort ? refusal : firstMilestone(request));
    const { run, job, server } = await runLoop(together(respond), options);
    expect(await run()).toBe(true);
    const parts = server.requests.filter(({ prompt, body }) => isReading(prompt) && !body.reasoning_effort);
    expect(parts.flatMap(({ prompt }) => turnsIn(prompt))).toHaveLength(120);
    expect((await job.data({})).events).toHaveLength(parts.length);
  });

  test("and when one fails, the others are kept", async () => {
    const respond = (request, index) => (index === 0 ? failure(402, "") : firstMilestone(request));
    const { run, server } = await runLoop(together(respond), options);
    await expect(run()).rejects.toThrow("The finished parts are saved");
    expect(await run()).toBe(true);
    expect(server.requests.length - new Set(server.requests.map(({ prompt }) => prompt)).size).toBe(1);
  });
});

describe("an untidy reply is read without another request", () => {
  const json = JSON.stringify(READING, null, 2);
  test.each([
    ["in a fence, after thinking", `<think>{"a": 1}</think>Here it is:\n\`\`\`json\n${json}\n\`\`\`\nEnjoy!`],
    ["with trailing commas", json.replace(/\n( *[\]}])/g, ",\n$1")],
    [
      "wrapped, with other capitals and numbers as text",
      { notes: JSON.parse(json.replace(/"n": (\d+)/g, '"N": "[$1]"')) },
    ],
    ["filed under its reasoning", openAi({ content: "", reasoning_content: json })],
  ])("%s", async (_, response) => {
    const { server, debrief } = await setUp(
      (request) => (isReading(request.prompt) ? response : careful(request)),
      {},
      "lm-studio",
    );
    expect([(await debrief()).result.events.length, server.requests.length]).toEqual([3, 1]);
  });

  test("and an entry that makes no sense costs only itself", async () => {
    const reading = { ...READING, entities: [...READING.entities, { name: "Needle", kind: "weapon" }] };
    const { debrief } = await setUp((request) => (isReading(request.prompt) ? reading : careful(request)));
    const { entities, warnings } = (await debrief()).result;
    expect([entities.length, warnings]).toEqual([5, [expect.stringContaining("1 of the entries")]]);
  });
});

describe("finished parts are not paid for twice", () => {
  const SMALL = ["--context-size", "4096"];
  const prompts = (server) => server.requests.map(({ prompt }) => prompt);

  test("after a failure", async () => {
    const { server, debrief } = await setUp(
      (request, index) => (index === 2 ? failure(401, "") : firstMilestone(request)),
      LONG,
    );
    expect((await debrief(SMALL)).stderr).toContain("The finished parts are saved");
    expect((await debrief(SMALL)).code).toBe(0);
    expect(prompts(server).length - new Set(prompts(server)).size).toBe(1);

    const asked = server.requests.length;
    expect((await debrief(SMALL)).stderr).not.toContain("Goes to");
    expect(server.requests).toHaveLength(asked);
  });

  test("after a cancel, which leaves the review as it was", async () => {
    const cancel = new AbortController();
    const respond = (request, index) => (index === 1 ? (cancel.abort(), HANG) : firstMilestone(request));
    const { run, server, job } = await runLoop(respond, { provider: "ollama", files: LONG, contextTokens: 4096 });
    expect(await run({ signal: cancel.signal })).toBe(false);
    expect((await job.data({})).model).toBeNull();
    expect(await run()).toBe(true);
    expect(prompts(server).filter((prompt) => turnsIn(prompt)[0] === 1)).toHaveLength(1);
  });

  test("until they are the longest unused of too many", async () => {
    const { vault, server, debrief } = await setUp();
    await debrief();
    const earlier = savedAnswers(vault);
    const unused = Array.from({ length: MOST_REPLIES }, (_, index) => `.session-debrief/model/${index}.json`);
    vault.write(Object.fromEntries(unused.map((path) => [path, "{}"])));
    await debrief(["--context-size", "20000"]);
    expect(savedAnswers(vault)).toHaveLength(MOST_REPLIES);
    expect(savedAnswers(vault)).toEqual(expect.arrayContaining(earlier));
    await debrief(["--context-size", "20000"]);
    expect(server.requests).toHaveLength(2);
  });

  test("unless the saved answer is damaged, of another version, or not wanted", async () => {
    const { vault, server, debrief } = await setUp();
    await debrief();
    const [file] = savedAnswers(vault);
    vault.write({ [file]: vault.read(file).slice(0, 50) });
    expect([(await debrief()).code, server.requests.length]).toEqual([0, 2]);
    vault.write({ [file]: vault.read(file).replace('"version":1', '"version":2') });
    expect([(await debrief()).code, server.requests.length]).toEqual([0, 3]);
    expect([(await debrief(["--fresh"])).code, server.requests.length]).toEqual([0, 4]);
  });
});
