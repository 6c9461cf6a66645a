// Model-written forms of what speech services return. All hold the same four turns.

import { describe, expect, test } from "vitest";
import { each, heard, lines, NAMES, SAID } from "./four-turns";

describe("a speech service's JSON", () => {
  const words = each((_, text, at) =>
    text
      .split(" ")
      .map((word, index) => ({ word, who: at % 2, start: at * 5 + index * 0.5, end: at * 5 + index * 0.5 + 0.4 })),
  ).flat();
  const bare = (word: string) => word.replace(".", "");
  const pieces = <T>(word: (typeof words)[number], make: (text: string, isMark: boolean) => T) => [
    make(bare(word.word), false),
    ...(word.word.endsWith(".") ? [make(".", true)] : []),
  ];
  const whole = SAID.join(" ");
  const phrase = (at: number, channel: number) => ({
    channel,
    offset: `PT${at * 5}S`,
    duration: `PT2.${at}S`,
    offsetInTicks: at * 5e7,
    nBest: [{ display: SAID[at] }],
  });

  test.each([
    [
      "AssemblyAI",
      {
        text: whole,
        words: words.map(({ word, who, start, end }) => ({
          text: word,
          speaker: "AB"[who],
          start: start * 1000,
          end: end * 1000,
        })),
        utterances: each((_, text, at) => ({ text, speaker: "AB"[at % 2], start: at * 5000, end: at * 5000 + 2000 })),
      },
    ],
    [
      "Deepgram's paragraphs",
      {
        results: {
          channels: [
            {
              alternatives: [
                {
                  transcript: whole,
                  words: words.map(({ word, who, start, end }) => ({
                    word: bare(word).toLowerCase(),
                    punctuated_word: word,
                    speaker: who,
                    start,
                    end,
                  })),
                  paragraphs: {
                    paragraphs: each((_, text, at) => ({
                      speaker: at % 2,
                      sentences: [{ text, start: at * 5, end: at * 5 + 2 }],
                    })),
                  },
                },
              ],
            },
          ],
        },
      },
    ],
    [
      "Deepgram's channels",
      {
        results: {
          channels: [0, 1].map((channel) => ({
            alternatives: [
              {
                transcript: SAID.filter((_, at) => at % 2 === channel).join(" "),
                words: words
                  .filter(({ who }) => who === channel)
                  .map(({ word, start, end }) => ({ word, punctuated_word: word, start, end })),
              },
            ],
          })),
        },
      },
    ],
    [
      "Amazon's channels",
      {
        results: {
          transcripts: [{ transcript: whole }],
          items: words.flatMap((word) =>
            pieces(word, (content, isMark) => ({
              type: isMark ? "punctuation" : "pronunciation",
              channel_label: `ch_${word.who}`,
              alternatives: [{ content }],
              ...(!isMark && { start_time: `${word.start}`, end_time: `${word.end}` }),
            })),
          ),
        },
      },
    ],
    [
      "Google's second version",
      {
        results: [
          {
            alternatives: [
              {
                transcript: whole,
                words: words.map(({ word, who, start, end }) => ({
                  word,
                  speakerLabel: `${who + 1}`,
                  startOffset: `${start}s`,
                  endOffset: `${end}s`,
                })),
              },
            ],
          },
        ],
      },
    ],
    [
      "Google's channels",
      {
        results: each((_, transcript, at) => ({
          alternatives: [{ transcript, confidence: 0.9 }],
          channelTag: (at % 2) + 1,
          resultEndTime: `${at * 5 + 2}s`,
        })),
      },
    ],
    [
      "Speechmatics' second format",
      {
        format: "2.9",
        results: words.flatMap((word) =>
          pieces(word, (content, isMark) => ({
            type: isMark ? "punctuation" : "word",
            start_time: isMark ? word.end : word.start,
            end_time: word.end,
            channel: "channel_1",
            alternatives: [{ content, confidence: 1, speaker: `S${word.who + 1}` }],
          })),
        ),
      },
    ],
    [
      "Azure's fast transcription",
      {
        combinedPhrases: [{ text: whole }],
        phrases: each((_, text, at) => ({
          speaker: (at % 2) + 1,
          offsetMilliseconds: at * 5000,
          durationMilliseconds: 2000,
          text,
          locale: "en-US",
        })),
      },
    ],
    [
      "Rev",
      {
        monologues: each((_, text, at) => ({
          speaker: at % 2,
          elements: text
            .split(/( |\.)/)
            .filter(Boolean)
            .map((value, index) =>
              /\w/.test(value)
                ? { type: "text", value, ts: at * 5 + index / 4, end_ts: at * 5 + index / 4 + 0.2 }
                : { type: "punct", value },
            ),
        })),
      },
    ],
    [
      "ElevenLabs",
      {
        text: whole,
        words: words.flatMap(({ word, who, start, end }) => [
          { text: word, type: "word", start, end, speaker_id: `speaker_${who}` },
          { text: " ", type: "spacing", start: end, end, speaker_id: `speaker_${who}` },
        ]),
      },
    ],
    [
      "OpenAI's speakers",
      {
        text: whole,
        segments: each((_, text, at) => ({
          type: "transcript.text.segment",
          id: `seg_${at}`,
          speaker: "AB"[at % 2],
          start: at * 5,
          end: at * 5 + 2,
          text,
        })),
      },
    ],
    [
      "whisper.cpp's stereo speakers",
      {
        transcription: each((_, text, at) => ({
          timestamps: { from: `00:00:${10 + at * 5},000`, to: `00:00:${12 + at * 5},000` },
          offsets: { from: 10000 + at * 5000, to: 12000 + at * 5000 },
          text: ` ${text}`,
          speaker: `${at % 2}`,
        })),
      },
    ],
    [
      "whisper.cpp's marks of a new voice",
      {
        transcription: each((_, text, at) => ({
          offsets: { from: at * 5000, to: at * 5000 + 2000 },
          text: `(speaker ${at % 2}) ${text}`,
        })),
      },
    ],
    [
      "Gladia",
      {
        result: {
          transcription: {
            full_transcript: whole,
            utterances: each((_, text, at) => ({ text, speaker: at % 2, channel: 0, start: at * 5, end: at * 5 + 2 })),
          },
        },
      },
    ],
    [
      "IBM's job",
      {
        status: "completed",
        results: [
          {
            results: [{ alternatives: [{ timestamps: words.map(({ word, start, end }) => [word, start, end]) }] }],
            speaker_labels: words.map(({ who, start, end }) => ({ from: start, to: end, speaker: who })),
          },
        ],
      },
    ],
    [
      "Amazon's channels",
      {
        results: {
          channel_labels: {
            channels: [0, 1].map((channel) => ({
              channel_label: `ch_${channel}`,
              items: words
                .filter(({ who }) => who === channel)
                .flatMap((word) =>
                  pieces(word, (content, isMark) => ({
                    ...(isMark ? {} : { start_time: `${word.start}`, end_time: `${word.end}` }),
                    alternatives: [{ content }],
                  })),
                ),
            })),
          },
        },
      },
    ],
    [
      "Speechmatics' channels",
      {
        results: words.map(({ word, who, start, end }) => ({
          start_time: start,
          end_time: end,
          channel: NAMES[who],
          alternatives: [{ content: word, speaker: "UU" }],
        })),
      },
    ],
    ["Azure's channels, one after the other", { recognizedPhrases: [0, 2, 1, 3].map((at) => phrase(at, at % 2)) }],
    [
      "Deepgram's live results",
      each((_, text, at) => {
        const all = words.filter(({ start }) => Math.floor(start / 5) === at);
        const heard = all.map(({ word, who, start, end }) => ({ punctuated_word: word, speaker: who, start, end }));
        const result = (is_final, words) => JSON.stringify({ is_final, channel: { alternatives: [{ words }] } });
        return `${result(false, heard.slice(0, 2))}\n${result(true, heard)}\n`;
      }).join(""),
    ],
    ["Speechmatics' text", lines((_, text, at) => `SPEAKER: S${(at % 2) + 1}\n${text}`)],
  ])("%s", async (_, document) => {
    const said = await heard(typeof document === "string" ? document : JSON.stringify(document, null, 1));
    expect(said.map((turn) => turn.replace(/^.*?: /, ""))).toEqual(SAID);
    const [first, second, ...rest] = said.map((turn) => turn.split(": ")[0]);
    expect(rest).toEqual([first, second]);
  });

  test("Azure's single channel has no speaker", async () => {
    const recognizedPhrases = each((_, __, at) => phrase(at, 0));
    expect(await heard(JSON.stringify({ recognizedPhrases }))).toEqual([`null: ${whole}`]);
  });
});
