const NEWS =
  /\b(?:(?:update|tell|brief) (?:me|us)|summar(?:y|i[sz]e)|recap|sum up)\b|进展|进度|情况|总结|汇总/i;
const QUESTION = /[?？吗呢]\s*$|怎么样|什么|了没/;
/** With one of these, a question may ask for work, or about the employee's own. */
const OF_THE_LISTENER = /\b(?:you|please)\b|[你您帮能请]|可以/i;
const WRITING = /\b(?:translate|rewrite|rephrase|reword|draft|polish)\b|翻译|改写|润色|起草|翻成/i;

/** "Update me on the release" asks for no update, and 「发一下进展」 for no release. */
export function asksForNews(text: string): boolean {
  return NEWS.test(text) || (QUESTION.test(text) && !OF_THE_LISTENER.test(text));
}

/** The "I" of a translation or a draft is not the employee. */
export function asksForWriting(text: string): boolean {
  return WRITING.test(text);
}
