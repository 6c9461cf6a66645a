/* tslint:disable */
/* eslint-disable */
/**
 * A file as the user handed it over, or pasted text.
 */
export interface SourceFile {
    /**
     * The file's name, for messages.
     */
    name: string;
    /**
     * Its path in the vault; none for pasted text and for a file from outside.
     */
    path: string | null;
    bytes: Uint8Array;
}

/**
 * A job keeps its own answers, so only the other kinds of run have models or vectors here.
 */
export interface RunResult {
    models: string[];
    vectors: number[][];
    /**
     * A sentence on the tokens that it took.
     */
    usage: string | null;
}

/**
 * A session is given by its number, and is the latest by default. An entity is given by its name, an alias or its path.
 */
export type WikiTask = { kind: "player-recap"; session: string | null } | { kind: "prep" } | { kind: "merge"; from: string; into: string } | { kind: "rename"; from: string; to: string } | { kind: "check" } | { kind: "ledger" } | { kind: "vocabulary" } | { kind: "overview" };

/**
 * A value that holds nothing private, unless the GM has allowed that, and nothing off the record.
 *
 * Only this module makes one from a vault or a transcript. [`Public::map`] takes a plain function, which can capture
 * nothing, so whatever it makes of public values is public too.
 */
export type Public<T> = T;

/**
 * A verbatim passage of one turn. Make one with [`crate::Transcript::cite`].
 */
export interface Evidence {
    /**
     * The first and last line of the source file, from 1.
     */
    lines: [number, number];
    quote: string;
    /**
     * The label as written.
     */
    speaker: string | null;
    /**
     * As a reader expects it: `12:03` or `1:02:03`.
     */
    time: string | null;
    /**
     * The index of the turn.
     */
    turn: number;
    /**
     * Where the quote starts in the turn's text, in bytes.
     */
    start: number;
    /**
     * Where it starts in the source, in UTF-16 code units, a line end counting as one.
     */
    offset?: number;
    /**
     * The source file's name, when the session spans several.
     */
    file: string | null;
}

/**
 * An empty text, or zero, stands for the usual value.
 */
export interface SpeechConfig {
    provider: SpeechFacts["provider"];
    baseUrl: string;
    model: string;
    timeoutSeconds: number;
}

/**
 * How a request went.
 */
export type Delivery = { kind: "response"; response: HttpResponse } | { kind: "timeout" } | { kind: "unreachable"; cause: string } | { kind: "suspended" };

/**
 * Only the cases that a shell reacts to differently have a code of their own.
 */
export type ProblemCode = "bad-input" | "no-campaign" | "several-campaigns" | "no-open-session" | "internal";

/**
 * Part of a turn's text: in bytes within the core, and in UTF-16 code units for the shell.
 */
export interface Span {
    turn: number;
    start: number;
    end: number;
}

/**
 * Plain text throughout.
 */
export interface Report {
    title: string;
    sections: ReportSection[];
}

/**
 * Plain text, but for `footnote`.
 */
export interface Hit {
    type: HitKind;
    label: string;
    /**
     * For a note, the line that fits the query best; for a question, the whole passage. For a transcript, an excerpt.
     */
    state: string;
    why: string | null;
    open: string | null;
    ref: string;
    date: string | null;
    /**
     * Of the note; for an excerpt, of the transcript.
     */
    path: string;
    /**
     * From 1.
     */
    line: number;
    /**
     * The files of the transcript behind it, as far as they are in the vault.
     */
    sources: string[];
    /**
     * A footnote's definition that quotes the transcript for `state`.
     */
    footnote: string | null;
    /**
     * Its public part as one text, to hand to a person or an assistant. Empty when all of it is private.
     */
    context: Public<string>;
    /**
     * Some of it is.
     */
    isPrivate: boolean;
    /**
     * Among the best passages for a question, which tell of several sessions, it tells of the last.
     */
    isLatest: boolean;
}

/**
 * Questions on one topic are shown as one list.
 */
export type Topic = "speaker" | "name" | "conflict" | "other";

/**
 * The job's data. All of it is plain text.
 */
export interface CampaignAnswer {
    /**
     * Empty when the notes do not say, or no sentence passed the check.
     */
    sentences: AnswerSentence[];
    /**
     * What to say in their place.
     */
    otherwise: string;
    /**
     * What the reader should know: passages that were private, sentences that failed the check.
     */
    remarks: string[];
    /**
     * The search's results.
     */
    passages: Hit[];
}

/**
 * The key is no part of it: the shell adds that to each request, so that the core can never repeat it.
 */
export interface ModelConfig {
    provider: Provider;
    model?: string;
    /**
     * Empty for the provider's usual address.
     */
    baseUrl?: string;
    /**
     * Zero for the provider's usual size.
     */
    contextTokens?: number;
    /**
     * For one request. Zero for ten minutes.
     */
    timeoutSeconds?: number;
    length?: Length;
    voice?: Voice;
    allowPrivate?: boolean;
    /**
     * With `exchange`: the command line that carries the prompts in the user's place. Only the shell runs it.
     */
    command?: string;
}

/**
 * The texts that have no vector yet.
 */
export type Unembedded = Public<string>[];

/**
 * The transcripts that the index lacks, or has an outdated copy of.
 */
export type Unsearched = UnsearchedTranscript[];

/**
 * The two games differ in the oracle's direction and in enduring harm and stress.
 */
export type Rules = "ironsworn" | "starforged";

/**
 * The user's settings that shape what is read and written.
 */
export interface Preferences {
    /**
     * The vault writes `[text](path)` instead of wikilinks.
     */
    markdownLinks?: boolean;
    privacy?: Privacy;
    kept?: Kept;
}

/**
 * Their paths, in the order of play.
 */
export type OwnRecaps = string[];

/**
 * To take the place of those in the decisions.
 */
export interface Marks {
    marks: string[];
    lifted: string[];
}

/**
 * What a step did: the fields of `--json`.
 */
export interface IronswornOutcome {
    session: number;
    log: string;
    /**
     * The recap, the roll's result, or where things stand.
     */
    text: string;
    mismatches: { what: string; sheet: number; log: number }[];
    /**
     * Some of them are not edits by hand, so the sheet can be brought up to the log.
     */
    sheetIsBehind: boolean;
    /**
     * What led to a roll's result, in words.
     */
    detail: string | null;
    /**
     * What the roll leaves the player to settle.
     */
    choice: string | null;
    /**
     * What burning momentum would make of the roll, if that is better.
     */
    byBurning: string | null;
    /**
     * The rolls since the last narrative entry, once they are enough to ask for one.
     */
    untoldRolls: number | null;
}

/**
 * What a task can be asked about.
 */
export interface WikiContents {
    /**
     * By number, the latest first.
     */
    sessions: Choice[];
    /**
     * By path.
     */
    entities: Choice[];
}

/**
 * What changed since the last update. Paths are relative to the vault, with `/` between folders.
 */
export interface VaultUpdate {
    /**
     * New or changed files whose content is not loaded: links may still point to them.
     */
    listed: string[];
    loaded: LoadedFile[];
    removed: string[];
}

/**
 * What the shell is to do next.
 */
export type Step = { kind: "recall"; names: string[] } | { kind: "save"; files: CacheFile[] } | { kind: "disclose"; disclosure: Disclosure } | { kind: "send"; requests: Sending[]; progress: RunProgress | null } | { kind: "exchange"; prompts: OpenPrompt[] } | { kind: "unanswered" } | { kind: "done"; result: RunResult };

/**
 * What the shell is to do next. It answers `next` unless the step says otherwise.
 */
export type SpeechStep = { kind: "working"; progress: RunProgress; file: string | null } | { kind: "recall"; names: string[] } | { kind: "disclose"; disclosure: Disclosure } | { kind: "send"; request: HttpRequest; upload: Uint8Array<ArrayBuffer>; progress: RunProgress } | { kind: "save"; file: CacheFile } | { kind: "stopped"; cause: string; isPartlyDone: boolean } | { kind: "done"; result: Transcribed };

/**
 * What the shell keeps outside the notes: from unfinished reviews, and from work that no note records any more.
 */
export interface Kept {
    marks: string[];
    /**
     * The closing comments of the session records that an undo took away, the newest first.
     */
    undone: string[];
}

/**
 * What the user adds to DM Secrets sections and `%%` comments, which are always private. Case does not matter.
 */
export interface Privacy {
    /**
     * Sections whose title starts with one of these, with their subsections.
     */
    headings?: string[];
    /**
     * Callout types.
     */
    callouts?: string[];
    /**
     * A tag hides the paragraph, item, row or section that it is in. In the properties or on a line of nothing but
     * tags it hides the whole note. Nested tags count.
     */
    tags?: string[];
    folders?: string[];
    /**
     * Where the engine's vault lies in the one that these settings are of, when it is only a folder of that.
     */
    within?: string;
}

/**
 * Where a group stands in the review.
 */
export type Stage = "decide" | "read" | "folded";

export interface AddVectors {
    texts: string[];
    vectors: number[][];
}

export interface AddedItem {
    /**
     * Made by the shell, starting with `added:`. The item comes back under this id and is edited like any other.
     */
    id: string;
    /**
     * The id of its group.
     */
    group: string;
    text: string;
    /**
     * The turn that the user selected it from, and the selected words.
     */
    turn?: number;
    quote?: string;
}

export interface AnswerSentence {
    text: string;
    /**
     * Never empty.
     */
    sources: AnswerSource[];
}

export interface AnswerSource {
    /**
     * Its index among the passages.
     */
    passage: number;
    /**
     * For a transcript, where the quote's turn is.
     */
    line: number | null;
    /**
     * The passage's own words.
     */
    quote: string;
}

export interface CacheFile {
    name: string;
    text: string;
}

export interface CampaignPlace {
    root: string;
}

export interface Change {
    path: string;
    action: Action;
    /**
     * The whole text that the plan was made from; none when the file must not exist.
     */
    before: string | null;
    /**
     * The whole new text; none when the file goes to the trash.
     */
    after: string | null;
    /**
     * What changes, in a few words.
     */
    summary: string;
    /**
     * For a new file, the one that the plan deletes and that it is the successor of: that file is renamed.
     */
    from: string | null;
}

export interface Choice {
    value: string;
    label: string;
}

export interface Conversations {
    /**
     * How many the file holds; 0 if it is no export.
     */
    total: number;
    matches: ListedConversation[];
    /**
     * The only match, as a file of its own in which it keeps its lines.
     */
    text: string | null;
}

export interface Decisions {
    /**
     * By item id.
     */
    items?: Record<string, ItemDecision>;
    added?: AddedItem[];
    /**
     * By field id.
     */
    fields?: Record<string, string>;
    /**
     * The value of the chosen option, by question id.
     */
    answers?: Record<string, string>;
    /**
     * The passages that this review puts off the record, as `markPassage` gives them.
     */
    marks?: string[];
    /**
     * The earlier marks that it takes back.
     */
    lifted?: string[];
}

export interface Dice {
    /**
     * What real dice showed, the action die first. Empty to have them rolled.
     */
    thrown: number[];
    random: [number, number, number];
}

export interface Disclosure {
    /**
     * Where, what, how much, and what is held back: each a label and a sentence.
     */
    facts: [string, string][];
    leavesDevice: boolean;
    /**
     * Sent in all, roughly. Replies come on top.
     */
    tokens: number;
}

export interface EntityControls {
    kind: EntityKind;
    /**
     * It has a note already, so it keeps its name and kind.
     */
    known: boolean;
    aliases: string[];
    /**
     * The label of the entity that it was merged into.
     */
    mergedInto: string | null;
}

export interface Field {
    id: string;
    label: string;
    kind: FieldKind;
    /**
     * `true` or `false` for a toggle.
     */
    value: string;
    /**
     * Why what the user typed cannot be used. It blocks the apply.
     */
    error: string | null;
}

export interface FindCampaign {
    /**
     * The path of the file that the command runs on, if it is in the vault.
     */
    near: string | null;
    /**
     * The campaign's folder, or that folder's name, when the user named one. The vault's root is `.`.
     */
    choice: string | null;
}

export interface FindConversations {
    source: SourceFile;
    /**
     * A conversation's number, or words of its title.
     */
    wanted: string | null;
}

export interface FindIronsworn {
    /**
     * The game's folder; empty for the vault's root.
     */
    game: string;
    campaign: string | null;
    /**
     * The campaign may have no folder yet.
     */
    isNew: boolean;
    /**
     * The command belongs to a session under way, so the only campaign with one needs no naming.
     */
    inPlay: boolean;
}

export interface FindLog {
    campaign: string;
    /**
     * A wikilink, a note's name or a session's number.
     */
    log: string;
}

export interface FindRoster {
    place: FindCampaign;
    /**
     * What the user gave for the log. A name that only one campaign has settles which is meant.
     */
    log: string | null;
}

export interface Found {
    hits: Hit[];
    /**
     * Files of the saved index to restore before searching again. While there are any, there are no hits.
     */
    wanted: string[];
    /**
     * How many the notes have to search.
     */
    passages: number;
    /**
     * How many notes were new to the index, or had changed.
     */
    notesRead: number;
}

export interface Group {
    id: string;
    title: string;
    items: Item[];
    /**
     * What the user may add to the group, as a noun: `event`.
     */
    adds: string | null;
    stage: Stage;
    /**
     * Its items are sentences that read as running text.
     */
    prose: boolean;
}

export interface HttpRequest {
    url: string;
    headers: Record<string, string>;
    /**
     * The header that takes the key, if there is one, and what goes in front of the key.
     */
    keyHeader: [string, string];
    /**
     * Posted when there is one; otherwise the request is a GET.
     */
    body: string | null;
    waitMs: number;
    timeoutMs: number;
}

export interface HttpResponse {
    status: number;
    headers: Record<string, string>;
    body: string;
    /**
     * Milliseconds since 1970, for a `Retry-After` that is a date.
     */
    receivedAt: number;
}

export interface IndexFile {
    name: string;
    /**
     * Empty for one that is missing.
     */
    text: string;
}

export interface IndexTranscript {
    key: string;
    stamp: string;
    sources: SourceFile[];
}

export interface IronswornCampaign {
    /**
     * `<game>/campaigns/<name>`
     */
    root: string;
}

export interface IronswornStatus {
    campaign: string;
    character: string | null;
    hasSheet: boolean;
    hasLog: boolean;
    rules: Rules;
    /**
     * The number of the session under way.
     */
    openSession: number | null;
    /**
     * Only those that are known.
     */
    stats: NamedValue[];
    meters: NamedValue[];
    /**
     * The active ones, with their ticks.
     */
    tracks: NamedValue[];
}

export interface IronswornStory {
    name: string;
    /**
     * The narrative entries, a paragraph each, under the session's date: an account that a debrief can read.
     */
    text: string;
}

export interface Item {
    /**
     * Stable while the user reviews, whatever else they decide.
     */
    id: string;
    text: string;
    /**
     * A word or two beside the text: `New`, `Appearance`, a character's name.
     */
    badge: string | null;
    /**
     * The heading that starts with this item, such as a scene's. An empty one starts a paragraph.
     */
    section: string | null;
    /**
     * For a line that the user is invited to type: shown while `text` is empty. Typing into it ticks it.
     */
    placeholder: string | null;
    selected: boolean;
    /**
     * Why it is folded away and unticked by default.
     */
    doubt: string | null;
    evidence: Evidence[];
    /**
     * The line of a note that it contradicts.
     */
    against: NoteLine | null;
    /**
     * Its text cannot be edited.
     */
    fixed: boolean;
    /**
     * It can be ignored for good.
     */
    ignorable: boolean;
    entity: EntityControls | null;
    /**
     * What is claimed about an entity. Each is ticked and edited by its own id.
     */
    children: Item[];
}

export interface ItemDecision {
    selected?: boolean | null;
    /**
     * For an entity, its new name.
     */
    text?: string | null;
    kind?: EntityKind | null;
    /**
     * The value of one of the review's merge targets.
     */
    mergeInto?: string | null;
    /**
     * Ignore this name, or dismiss this flag, in later debriefs too.
     */
    ignore?: boolean;
}

export interface JobSource {
    /**
     * With what is private and what is off the record: only for the GM's own screen.
     */
    turns: Turn[];
    leftOut: LeftOut[];
    hash: string;
    /**
     * Of its files that are in the vault.
     */
    paths: string[];
}

export interface KeepPaste {
    job: JobId;
    decisions: Decisions;
    text: string;
}

export interface LeftOut {
    reason: LeftOutReason;
    file: string;
    lines: [number, number];
    text: string;
}

export interface ListLogs {
    campaign: string;
}

export interface ListOwnRecaps {
    /**
     * The campaign's folder.
     */
    campaign: string;
    folder: string;
}

export interface ListUnsearched {
    /**
     * When each file was last saved, by path.
     */
    modified: Record<string, number>;
}

export interface ListWiki {
    campaign: string;
}

export interface ListedConversation {
    /**
     * From 1, in the file's order.
     */
    number: number;
    title: string;
    date: string | null;
}

export interface LoadedFile {
    path: string;
    bytes: Uint8Array;
}

export interface LogPlace {
    path: string;
    session: string | null;
}

export interface Logs {
    /**
     * The latest first.
     */
    logs: LogPlace[];
}

export interface MarkPassage {
    job: JobId;
    decisions: Decisions;
    /**
     * It runs from the start of the first to the end of the last, and takes in whole words.
     */
    passage: [Span, Span];
    /**
     * False puts it back on the record.
     */
    off: boolean;
}

export interface NamedValue {
    name: string;
    value: number;
}

export interface NoteLine {
    path: string;
    /**
     * From 1.
     */
    line: number;
    text: string;
}

export interface NumberedTurns {
    job: JobId;
    /**
     * How many turns the transcript had.
     */
    turns: number;
    offRecord: number[];
}

export interface OffRecord {
    /**
     * In order, and apart from each other.
     */
    spans: Span[];
    /**
     * All that hold for the transcript, whenever they were made.
     */
    marks: string[];
    /**
     * The earlier ones that this review takes back.
     */
    lifted: string[];
}

export interface OpenPrompt {
    hash: string;
    label: string;
    text: string;
    tokens: number;
    /**
     * It can be answered with `tooLong`.
     */
    divisible: boolean;
    /**
     * Why the reply that was last given for it cannot be used. It completes "The reply ...".
     */
    rejected: string | null;
    /**
     * When that reply was cut off: what to tell the chat, whose answer is then one more piece.
     */
    askForRest: string | null;
}

export interface PastedReply {
    hash: string;
    /**
     * The reply and its continuations, in any encoding that an editor saves.
     */
    pieces: Uint8Array[];
    /**
     * The chat turned the prompt down, so its halves are wanted.
     */
    tooLong?: boolean;
}

export interface Plan {
    /**
     * Names the apply in the undo history: `Debrief of session 004`.
     */
    label: string;
    /**
     * In the order of writing, one for each path at most. Empty when there is nothing to do.
     */
    changes: Change[];
    /**
     * What to show once the changes are written.
     */
    report: Report;
}

export interface PlanEmbedding {
    config: ModelConfig;
    /**
     * What `saveVectors` gave last time. One that is damaged, of another version or of another model is ignored.
     */
    cache: string | null;
}

export interface Problem {
    code: ProblemCode;
    /**
     * Names the file and the cause, and says what to do next.
     */
    message: string;
    /**
     * What the user may pick from to get past the problem, such as the vault's campaigns.
     */
    choices: string[];
}

export interface ProviderFacts {
    provider: Provider;
    label: string;
    /**
     * The usual address; empty when there is none.
     */
    baseUrl: string;
    contextTokens: number;
    /**
     * The environment variable in which its own tools expect the key; none when it works without a key.
     */
    keyVariable: string | null;
}

export interface Question {
    id: string;
    text: string;
    options: Choice[];
    /**
     * The user's answer, else the best guess. With neither, the apply is blocked.
     */
    answer: string | null;
    evidence: Evidence[];
    topic: Topic;
}

export interface RecordingFile {
    name: string;
    /**
     * Its path in the vault, if it has one.
     */
    path: string | null;
    /**
     * Wherever that is. Only files of one folder can be tracks of one part.
     */
    folder: string;
}

export interface ReportLine {
    /**
     * A file to show ahead of the text, which a click opens.
     */
    path: string | null;
    text: string;
}

export interface ReportSection {
    heading: string;
    lines: ReportLine[];
    /**
     * Text meant to be pasted elsewhere, shown after the lines with a copy button.
     */
    copy: Public<string> | null;
}

export interface Review {
    heading: string;
    /**
     * The same for the same work, so that a shell can keep unfinished decisions under it.
     */
    key: string;
    warnings: string[];
    fields: Field[];
    questions: Question[];
    /**
     * For the speakers that there is no doubt about, should the user want to correct one.
     */
    settledSpeakers: Question[];
    /**
     * The first turn of play and the one after its last, where the user can leave out what was said around it.
     */
    play: [number, number] | null;
    /**
     * In the order of display.
     */
    groups: Group[];
    /**
     * The known and new entities that an entity can be merged into. A new one's value is its item's id.
     */
    mergeTargets: Choice[];
    plan: Plan;
    /**
     * When a file was split into sessions, the `part` to start once this one is done.
     */
    nextPart: number | null;
    /**
     * Filled in by the engine.
     */
    offRecord: OffRecord;
}

export interface ReviewRequest {
    job: JobId;
    decisions: Decisions;
}

export interface RunProgress {
    message: string;
    done: number;
    total: number;
    /**
     * The time until the next try, to count down.
     */
    waitMs?: number;
}

export interface RunRequest {
    config: ModelConfig;
    purpose: RunPurpose;
}

export interface Search {
    /**
     * An empty one finds nothing, but brings the index up to date.
     */
    query: string;
    /**
     * `YYYY-MM-DD`
     */
    today: string;
    limit: number;
    /**
     * The query's embedding. It counts only after `planEmbedding`, and until a note changes.
     */
    vector?: number[];
    kind?: HitKind;
    /**
     * The folder of the campaign that the query is a question about. The results are then whole passages of that one.
     */
    askedOf?: string;
}

export interface Sending {
    id: string;
    request: HttpRequest;
}

export interface SpeechFacts {
    provider: "whisper-cpp" | "compatible" | "groq" | "openai" | "deepgram";
    label: string;
    /**
     * The usual address; empty when there is none.
     */
    baseUrl: string;
    /**
     * The usual model.
     */
    model: string;
    keyVariable: string | null;
}

export interface SpeechStepRequest {
    id: TranscriptionId;
    last: SpeechOutcome;
}

export interface StartAsk {
    /**
     * It has been made once, so that the index has all that it wants.
     */
    search: Search;
    /**
     * The transcripts of the excerpts that it found.
     */
    sources: SourceFile[];
}

export interface StartDebrief {
    /**
     * The campaign's folder.
     */
    campaign: string;
    /**
     * The files of one session.
     */
    sources: SourceFile[];
    /**
     * `YYYY-MM-DD`
     */
    today: string;
    /**
     * Which session of a file that was split, from 0.
     */
    part?: number;
    maxEvents?: number;
    /**
     * The source is a note that stays the session's recap. One that was filed so before is always read so.
     */
    asRecap?: boolean;
}

export interface StartIronsworn {
    campaign: IronswornCampaign;
    /**
     * The local time, `YYYY-MM-DDTHH:MM:SS`.
     */
    now: string;
    step: IronswornStep;
}

export interface StartLink {
    /**
     * The campaign's folder.
     */
    campaign: string;
    path: string;
}

export interface StartProgression {
    /**
     * The campaign's folder.
     */
    campaign: string;
    log: SourceFile;
    /**
     * The session's number, when the user gave one. It picks the section of a note that holds several sessions.
     */
    session?: string;
    /**
     * `YYYY-MM-DD`
     */
    today: string;
    /**
     * Stands for the folder's name when the campaign is the whole vault.
     */
    vaultName?: string;
}

export interface StartProperties {
    path: string;
}

export interface StartRecall {
    /**
     * The files of one session or one conversation.
     */
    sources: SourceFile[];
    /**
     * Whose roster and names a game is read with. A vault with no campaign is no problem.
     */
    campaign: FindCampaign;
}

export interface StartSetup {
    /**
     * The campaign's folder, which need not exist yet; empty for the vault's root.
     */
    root: string;
    /**
     * `YYYY-MM-DD`
     */
    today: string;
    /**
     * The files of a session, whose speakers are offered in place of a typed roster.
     */
    sources?: SourceFile[];
}

export interface StartSheetUpdate {
    campaign: IronswornCampaign;
    /**
     * The local time, `YYYY-MM-DDTHH:MM:SS`.
     */
    now: string;
    change: SheetChange;
}

export interface StartSummary {
    sources: SourceFile[];
    /**
     * Pasted text may be bare notes, where a file must be a conversation.
     */
    pasted: boolean;
    project: string;
    /**
     * `YYYY-MM-DD`
     */
    today: string;
}

export interface StartTranscription {
    request: TranscriptionRequest;
    /**
     * One for each of the request's files. Only a worker can read a `Blob`.
     */
    contents: (Blob | { size: number; slice(start: number, end: number): Uint8Array })[];
}

export interface StartWikiTask {
    request: WikiRequest;
    /**
     * The files that `listTranscripts` named.
     */
    transcripts: SourceFile[];
}

export interface StepRequest {
    run: RunId;
    last: StepOutcome;
}

export interface StoryRequest {
    campaign: IronswornCampaign;
    /**
     * The latest that ended, unless given.
     */
    session: number | null;
}

export interface Transcribed {
    /**
     * Where the note is, or will be.
     */
    path: string;
    text: string;
    /**
     * It has no change when the note is there already.
     */
    plan: Plan;
    warnings: string[];
    /**
     * How many uploads failed. Another run sends only those.
     */
    gaps: number;
    /**
     * The cache files that are of no more use once the note is saved.
     */
    spent: string[];
}

export interface TranscriptPaths {
    paths: string[];
}

export interface TranscriptionRequest {
    /**
     * One session's, in order.
     */
    files: RecordingFile[];
    /**
     * Its folder; none to do without one.
     */
    campaign: string | null;
    config: SpeechConfig;
    /**
     * Send again what has been transcribed before.
     */
    fresh: boolean;
}

export interface Turn {
    /**
     * The label as written.
     */
    speaker: string | null;
    /**
     * The words with their fillers, white space collapsed to single spaces. A link gives only its shown words.
     */
    text: string;
    lines: [number, number];
    time: string | null;
    /**
     * A chat's private message, which the rest of the table did not see.
     */
    whispered?: boolean;
}

export interface Turns {
    turns: Turn[];
    warnings: string[];
    leftOut: LeftOut[];
}

export interface TurnsRequest {
    sources: SourceFile[];
}

export interface UnsavedIndex {
    changed: IndexFile[];
    /**
     * Any other file holds words that are gone, or off the record by now.
     */
    kept: string[];
}

export interface UnsearchedTranscript {
    key: string;
    paths: string[];
    /**
     * Tells this state of its files from another.
     */
    stamp: string;
}

export interface WikiRequest {
    /**
     * The campaign's folder.
     */
    campaign: string;
    task: WikiTask;
}

export type Action = "create" | "update" | "delete";

export type ConvertedMarks = string[];

export type EntityKind = "npc" | "location" | "faction";

export type FieldKind = "text" | "date" | "toggle";

export type HitKind = "finding" | "decision" | "open-thread" | "state" | "recap" | "entity" | "note" | "transcript";

export type IndexFileNames = string[];

export type IronswornStep = { kind: "new"; rules?: Rules } | { kind: "resume" } | { kind: "save"; note: string | null } | { kind: "end"; note: string | null } | { kind: "note"; text: string } | { kind: "roll"; roll: Roll; dice: Dice };

export type IsConversation = boolean;

export type JobData = Record<string, unknown>;

export type JobId = number;

export type KeptPaste = string;

export type LeftOutReason = "heading" | "furniture" | "summary" | "invented" | "sound";

export type Length = "short" | "standard" | "long";

export type Meter = "health" | "spirit" | "supply" | "momentum";

export type Nothing = null;
export interface Calls {
    updateVault: [VaultUpdate, Nothing];
    setPreferences: [Preferences, Nothing];
    findCampaign: [FindCampaign, CampaignPlace];
    readTurns: [TurnsRequest, Turns];
    findConversations: [FindConversations, Conversations];
    isConversation: [TurnsRequest, IsConversation];
    startDebrief: [StartDebrief, JobId];
    listOwnRecaps: [ListOwnRecaps, OwnRecaps];
    findRoster: [FindRoster, CampaignPlace];
    listLogs: [ListLogs, Logs];
    findLog: [FindLog, LogPlace];
    startProgression: [StartProgression, JobId];
    startRecall: [StartRecall, JobId];
    startSummary: [StartSummary, JobId];
    startSetup: [StartSetup, JobId];
    startLink: [StartLink, JobId];
    startProperties: [StartProperties, JobId];
    findIronsworn: [FindIronsworn, CampaignPlace];
    startIronsworn: [StartIronsworn, JobId];
    startSheetUpdate: [StartSheetUpdate, JobId];
    ironswornStatus: [IronswornCampaign, IronswornStatus];
    ironswornStory: [StoryRequest, IronswornStory];
    listWiki: [ListWiki, WikiContents];
    listTranscripts: [WikiRequest, TranscriptPaths];
    startWikiTask: [StartWikiTask, JobId];
    review: [ReviewRequest, Review];
    jobData: [ReviewRequest, JobData];
    jobSource: [JobId, JobSource];
    markPassage: [MarkPassage, Marks];
    keepPaste: [KeepPaste, KeptPaste];
    convertTurns: [NumberedTurns, ConvertedMarks];
    closeJob: [JobId, Nothing];
    search: [Search, Found];
    startAsk: [StartAsk, JobId];
    listUnsearched: [ListUnsearched, Unsearched];
    indexTranscript: [IndexTranscript, Nothing];
    listIndexFiles: [Nothing, IndexFileNames];
    restoreIndex: [IndexFile, Nothing];
    saveIndex: [Nothing, UnsavedIndex];
    planEmbedding: [PlanEmbedding, Unembedded];
    addVectors: [AddVectors, Nothing];
    saveVectors: [Nothing, VectorCache];
    listProviders: [Nothing, Providers];
    startRun: [RunRequest, RunId];
    stepRun: [StepRequest, Step];
    closeRun: [RunId, Nothing];
    listSpeechProviders: [Nothing, SpeechProviders];
    startTranscription: [StartTranscription, TranscriptionId];
    stepTranscription: [SpeechStepRequest, SpeechStep];
    closeTranscription: [TranscriptionId, Nothing];
}

export type Provider = "ollama" | "lm-studio" | "llama-cpp" | "openai" | "anthropic" | "gemini" | "openrouter" | "compatible" | "exchange";

export type Providers = ProviderFacts[];

export type Rank = "troublesome" | "dangerous" | "formidable" | "extreme" | "epic";

export type Roll = { kind: "action"; stat: string; value: number | null; adds: number } | { kind: "burn" } | { kind: "oracle"; odds: string } | { kind: "mark"; track: string; times: number } | { kind: "progress"; track: string } | { kind: "harm"; amount: number } | { kind: "stress"; amount: number } | { kind: "adjust"; meter: Meter; by: number };

export type RunId = number;

export type RunPurpose = { kind: "job"; job: JobId; decisions: Decisions; replay?: boolean } | { kind: "embed"; texts: string[]; what: string } | { kind: "list-models" } | { kind: "test" };

export type SheetChange = { kind: "catch-up" } | { kind: "character"; name: string; stats: number[] } | { kind: "vow"; name: string; rank: Rank };

export type SpeechOutcome = { kind: "next" } | { kind: "cached"; files: CacheFile[] } | { kind: "sent"; delivery: Delivery };

export type SpeechProviders = SpeechFacts[];

export type StepOutcome = { kind: "next" } | { kind: "cached"; files: CacheFile[] } | { kind: "sent"; id: string; delivery: Delivery } | { kind: "replies"; replies: PastedReply[] };

export type TranscriptionId = number;

export type VectorCache = string;

export type Voice = "archivist" | "storyteller" | "journal";


export class Core {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Fills `outcome` rather than returning it: Node 20 can crash where it has inlined a call that returns an object.
     */
    call(name: string, request: unknown, outcome: { value?: unknown; problem?: Problem }): void;
    constructor();
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_core_free: (a: number, b: number) => void;
    readonly core_call: (a: number, b: number, c: number, d: any, e: any) => void;
    readonly core_new: () => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
