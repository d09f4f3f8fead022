// The headers that need no mapping, and those that do.
import {
  type Column,
  ignoredColumns,
  plainName,
  refuseRepeatedColumns,
  requireColumns,
} from '../table/columns.ts';
import { isRemarkHeader, wordsInHeader } from '../table/free-text.ts';
import type { Candidate, Role, Roles } from './roles.ts';

const PERSON = '(student|learner|user|participant|pupil|person)';

/** Without case, accents, spaces and punctuation. Of a role's patterns the first that any column matches wins. */
const HEADERS: Partial<Record<Role, string[]>> = {
  learner: [
    'idnumber|numerodeid|numerodeidentifi.*|numerodidentifi.*|numeroid|idnummer|codiceidentificativo|identificatienummer',
    `(${PERSON}|matriculation|registration)(number|num|no|nr)|matrikelnummer|matricula|matricola`,
    `${PERSON}(id|key|code)|id${PERSON}`,
    'enroll?(ment)?id',
    `${PERSON}|uid`,
    'id|key',
    'username|login',
  ],
  email: [
    `${PERSON}?e?mail(addr?esse?|adresse?)?|direcci[oó]n?decorreo(electronico)?|correo(electronico)?|enderecodee?mail|adresse(decourriel|e?mail)|courriel|indirizzoe?mail|adrecaelectronica`,
  ],
  firstName: ['firstname|givenname|forename|nombre|nome|prenom|vorname|voornaam', 'nom'],
  lastName: [
    'lastname|surname|familyname|apellidos?|sobrenome|apelido|nomdefamille|nachname|cognome|cognoms|achternaam',
    'nom',
  ],
  name: [`${PERSON}?fullname|(student|learner|participant|pupil)name|nombrecompleto|nomecompleto`, 'name'],
  moodleId: ['moodle(user)?id'],
  role: ['roles?|rol|rollen?|papeis|ruoli'],
  sameAs: ['sameas'],
  course: [
    'course(code|key|shortname)?|shortname|(module|unit|subject)code|curso|kurs|cours',
    'courseid|idcourse',
    'coursename|module',
  ],
  courseId: ['(moodle|course)?id|moodlecourseid'],
  title: ['title|(course)?(full)?name'],
  start: ['(course)?start(s|date)?|begins?|from|firstday'],
  end: ['(course)?end(s|date)?|to|until|finish|lastday'],
  passMark: ['pass(ing)?(mark|grade|score)'],
  time: [
    'timestamp|datetime|(event|activity)(time|date)|(created|sent|occurred)(at|on)?|(graded|marked|submitted)(at|on|date)?|date(graded|marked|submitted)|submissiondate',
    'date|when|fecha|datum|data',
    'time',
  ],
  day: ['day'],
  week: ['week'],
  activity: ['(activity|event|action)(type|name|kind)', 'activity|event|action|verb', 'type|kind'],
  resource: ['(resource|object|item|page|content|video)(id|name)?'],
  count: ['count|(sum)?clicks?|events|views|hits|n'],
  seconds: ['(duration)?(seconds|secs)|durations'],
  enrolled: [
    '(enroll?(ed|ment)|regist(ered|ration)|joined)(at|on|date)?|date(of)?(enroll?(ed|ment)|regist(ered|ration))',
  ],
  withdrawn: [
    '(withdraw(n|al)|withdrew|left|leaving|unenroll?ed|dropout)(at|on|date)?|date(of)?(withdraw(n|al)|left|leaving|unregistration)|fechadebaja',
  ],
  downloaded: ['lastdownloaded.*'],
  outcome: [
    '(final|course)?(outcome|result)|target|label',
    'drop(ped)?out|passed|completed',
    '(enroll?ment)?status',
  ],
  grade: ['(final|course|overall)(grade|mark|score|total)|total'],
  assessment: ['(assessment|assignment|gradeitem|item|quiz|test|task)(id|name|title)?'],
  score: ['score|mark|grade|points|percent(age)?'],
  from: ['(source|from|sender)(id)?'],
  to: ['(target|to|receiver|reciever|recipient)(id)?'],
  layer: ['layer|relation', 'kind|type'],
  weight: ['weight'],
  module: ['cmid|coursemodule(id)?|moduleid', 'id', 'module'],
};

const MARK =
  /\b((sub)?totals?|sum|averages?|avg|gpa|marks?|grades?|scores?|points?|pts|percent(age)?|quiz(zes)?|tests?|exam(s|en|inations?)?|assignments?|assessments?|homework|coursework|hw|essays?|labs?|projects?|orals?|midterms?|finals?|resits?|tma|cma|totale|totaal|gesamt\w*|summe|punkte|klausur|calificacion(es)?)\b/;
/** As in `entry score`, which is known before the course starts, and `lab group`. */
const NOT_OF_THIS_COURSE =
  /\b(entry|entrance|admissions?|prior|previous)\b|\b(group|section|level|room|centre|center)$/;
/** What was true when the file was exported, and so could not have been known on an earlier day. */
const LATER_KNOWLEDGE = /last(access|login|seen|activ)|withdraw|dropout|complet|progress/;
const BARE_DATE =
  /^((effective|status|change)?date(effective)?|datetime|timestamp|time|day|when|fecha|datum|data)$/;

/** Whether a header leaves open what happened at the times under it. */
export function isBareDate(column: Column): boolean {
  return BARE_DATE.test(headerOf(column));
}

export function isRemark(column: Column): boolean {
  return isRemarkHeader(column.title);
}

/** Why a column with this header is no attribute, unless the mapping asks for it. */
export function objectionTo(column: Column): string | null {
  const words = wordsInHeader(column.title);
  if (isRemark(column)) return 'it may be free text about people';
  if (MARK.test(words) && !NOT_OF_THIS_COURSE.test(words))
    return 'a total or a mark with no date may give the outcome away';
  return LATER_KNOWLEDGE.test(headerOf(column)) || isBareDate(column) ? 'it may give the outcome away' : null;
}

export function headerOf({ title }: Column): string {
  return plainName(title.replace(/\(s\)$/, ''))
    .normalize('NFD')
    .replace(/\p{M}/gu, '');
}

/**
 * The column of each of the `wanted` roles: the one that the mapping names, else the one with an obvious header. No
 * column gets two roles from its header, so an earlier role comes first.
 */
export function findRoles(file: Candidate, wanted: readonly Role[], headers = HEADERS): Roles {
  const roles = mappedRoles(file);
  const taken = new Set([...Object.values(roles), ...ignoredColumns(file, file.settings)]);
  for (const role of wanted.filter((each) => !roles[each])) {
    for (const pattern of headers[role] ?? []) {
      const header = new RegExp(`^(${pattern})$`);
      const found = file.columns.filter((column) => !taken.has(column) && header.test(headerOf(column)));
      if (found.length === 0) continue;
      refuseRepeatedColumns(
        file,
        found.filter((column) => headerOf(column) === headerOf(found[0])),
      );
      roles[role] = found[0];
      taken.add(found[0]);
      break;
    }
  }
  return roles;
}

function mappedRoles(file: Candidate): Roles {
  return Object.fromEntries(
    Object.entries(file.settings.columns ?? {}).map(([role, title]) => [
      role,
      requireColumns([file], title, `"${role}" in the mapping`)[0],
    ]),
  );
}

/** The named columns that have no role, and that the mapping does not leave out. */
export function otherColumns(file: Candidate, roles: Roles): Column[] {
  const taken = [...Object.values(roles), ...ignoredColumns(file, file.settings)];
  return file.columns.filter((column) => column.title !== '' && !taken.includes(column));
}
