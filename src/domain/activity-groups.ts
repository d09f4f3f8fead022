export const ACTIVITY_GROUPS = ['VIDEO', 'QUIZ', 'NAVIGATION', 'SOCIAL'] as const;

export type ActivityGroup = (typeof ACTIVITY_GROUPS)[number];

/**
 * The first match wins, so that `video_comment` is social and `video_quiz` a quiz. A stem that is also part of
 * other words (`test` in `latest`, `play` in `display`) must stand alone.
 */
const WORDS: [ActivityGroup, RegExp][] = [
  [
    'SOCIAL',
    /forum|discuss|comment|wiki|thread|collaborate|elluminate|\b(repl(y|ies|ied)|post(s|ed)?|chat(s|ted)?|messag\w+|blogs?|social)\b/,
  ],
  [
    'QUIZ',
    /quiz|problem|assess|exercise|homework|\b(assign(ments?)?|exams?|(pre|post)?tests?|questions?|answer(s|ed)?|attempt(s|ed)?|submi(t|ts|tted|ssions?))\b/,
  ],
  [
    'VIDEO',
    /video|\b(watch(ed|es|ing)?|play(ed|back)?|paused?|seek(ed)?|media|movies?|youtube|panopto|kaltura)\b/,
  ],
];

/** Places a source's own name for a kind of event, however it joins its words: `play_video`, `ForumPost`. */
export function groupOfKind(kind: string): ActivityGroup {
  const words = wordsOfKind(kind);
  return WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'NAVIGATION';
}

export function wordsOfKind(kind: string): string {
  return kind
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ');
}
