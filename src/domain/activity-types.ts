// The words that courses share for what a learner did, so that a model of one course can read another.
import { groupOfKind, wordsOfKind } from './activity-groups.ts';

export const ACTIVITY_TYPES = [
  'navigation',
  'content',
  'video',
  'quiz',
  'assignment',
  'submission',
  'forum',
  'post',
  'wiki',
  'meeting',
] as const;

export type ActivityType = (typeof ACTIVITY_TYPES)[number];

/** The first match wins. Words for making something come before those for where it was made. */
const WORDS: [ActivityType, RegExp][] = [
  ['post', /^(?!.*\b(view(s|ed)?|read|test)\b).*\b(post(s|ed)?|repl(y|ies|ied)|comment(s|ed)?)\b/],
  ['submission', /^(?!.*\bview(s|ed)?\b).*\b(submi(t|ts|tted|ssions?)|upload(s|ed)?|hand in)\b/],
  ['wiki', /wiki|glossary/],
  ['meeting', /bigbluebutton|collaborate|elluminate|\b(meetings?|zoom|webinars?|attendance|jitsi)\b/],
  ['assignment', /turnitin|homework|workshop|coursework|\b(assign(ments?)?|essays?|submissions?)\b/],
];

/** Tried only on what is neither social, a quiz nor a video. */
const PLAINER_WORDS: [ActivityType, RegExp][] = [
  ['quiz', /\b(h ?p|h ?pactivity|hvp|choice|survey|feedback|questionnaire)\b/],
  ['navigation', /navigat|\b(home(page)?|log ?(in|on|out)s?|dashboard|close|search|course view(s|ed)?)\b/],
  [
    'content',
    /content|resource|courseware|\b(pages?|files?|urls?|links?|books?|folders?|lessons?|lectures?|slides?|scorm|imscp|read(ing)?|download(s|ed)?|access|pdf)\b/,
  ],
];

const TYPE_OF_GROUP = { SOCIAL: 'forum', QUIZ: 'quiz', VIDEO: 'video', NAVIGATION: undefined } as const;

/** Null for a word that says too little. */
export function activityTypeOf(kind: string): ActivityType | null {
  const words = wordsOfKind(kind);
  const find = (list: typeof WORDS) => list.find(([, pattern]) => pattern.test(words))?.[0];
  return find(WORDS) ?? TYPE_OF_GROUP[groupOfKind(kind)] ?? find(PLAINER_WORDS) ?? null;
}
