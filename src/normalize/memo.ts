import { Dictionary } from './dictionary.js';

const MOST_REMEMBERED = 400_000;

/** The answers of a pure function. */
export class Memo<Answer> {
  readonly answers: Answer[];
  private readonly texts = new Dictionary();

  constructor(private readonly answer: (text: string) => Answer) {
    this.answers = [answer('')];
  }

  of(text: string, start = 0, end = text.length): Answer {
    const number = this.texts.codeOfRange(text, start, end);
    if (number === this.answers.length) this.answers.push(this.answer(this.texts.values[number]));
    return this.answers[number];
  }

  ofAll(texts: readonly string[]): Answer[] {
    const { answers } = this;
    const { values } = this.texts;
    const numbers = this.texts.codeAll(texts.length, (at) => texts[at]);
    while (answers.length < values.length) answers.push(this.answer(values[answers.length]));
    return texts.map((_, at) => answers[numbers[at]]);
  }
}

/** Gives a memo that lasts from batch to batch, since they repeat each other's values; a full one is replaced. */
export function lastingMemo<Answer>(answer: (text: string) => Answer): () => Memo<Answer> {
  let memo: Memo<Answer> | undefined;
  return () => (memo && memo.answers.length < MOST_REMEMBERED ? memo : (memo = new Memo(answer)));
}
