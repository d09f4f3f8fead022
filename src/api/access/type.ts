import { Field, Float, InputType, ObjectType } from 'type-graphql';
import { type Permission, PERMISSIONS, type Role } from '../../domain/access.ts';
import { mapValues } from '../../domain/map-values.ts';
import { enumType } from '../enums.ts';

const RoleEnum = enumType<Role>('Role', 'What kind of user someone is.', {
  VIEWER: 'Reads aggregates only. Small cells are withheld.',
  TEACHER: 'Reads and follows up the learners of their own courses.',
  ANALYST: 'Reads every learner, and trains and scores.',
  ADMIN: 'May do everything.',
});

const PermissionEnum = enumType<Permission>(
  'Permission',
  'What a caller may do. A field that needs one says so, and is refused with the code `FORBIDDEN`.',
  mapValues(PERMISSIONS, (text) => `May ${text}.`),
);

const PROTECTED =
  'Whether it adds `PROTECTED_ATTRIBUTES` to its role. For an analyst, that adds `CYPHER` too.';

@ObjectType({ description: 'A course that a teacher may see.' })
class TaughtCourse {
  @Field(() => String, { description: "Its dataset's name." })
  dataset!: string;

  @Field(() => String, { description: 'Its key.' })
  course!: string;
}

@ObjectType('Me', { description: 'The caller.' })
export class MeType {
  @Field(() => String, {
    description: "The token's name, or the address or subject that the identity provider gives.",
  })
  name!: string;

  @Field(() => RoleEnum, { description: 'Their role.' })
  role!: Role;

  @Field(() => [PermissionEnum], { description: 'All that they may do.' })
  permissions!: Permission[];

  @Field(() => [TaughtCourse], { nullable: true, description: "A teacher's courses. Null for every course." })
  courses!: TaughtCourse[] | null;
}

@ObjectType('Token', { description: 'A named token. Its secret is not stored.' })
export class TokenType {
  @Field(() => String, { description: 'Whose it is, as the audit log says.' })
  name!: string;

  @Field(() => RoleEnum, { description: 'Its role.' })
  role!: Role;

  @Field(() => Boolean, { description: PROTECTED })
  protectedAttributes!: boolean;

  @Field(() => [TaughtCourse], {
    description: "A teacher's courses, beside those that staff tables give its name.",
  })
  courses!: TaughtCourse[];

  @Field(() => String, { description: 'When it was issued, in ISO 8601.' })
  createdAt!: string;

  @Field(() => String, { nullable: true, description: 'When it stops working. Null for never.' })
  expiresAt!: string | null;
}

@ObjectType('IssuedToken', { description: 'A new token.' })
export class IssuedTokenType {
  @Field(() => String, { description: 'The bearer token itself. It is shown only this once.' })
  secret!: string;

  @Field(() => TokenType, { description: 'What is stored of it.' })
  token!: TokenType;
}

@InputType({ description: 'A token to issue.' })
export class TokenInput {
  @Field(() => String, { description: "A person's name or address, or a program's name." })
  name!: string;

  @Field(() => RoleEnum, { description: 'Its role.' })
  role!: Role;

  @Field(() => Boolean, { nullable: true, description: PROTECTED })
  protectedAttributes?: boolean | null;

  @Field(() => String, { nullable: true, description: "The dataset of a teacher's `courses`." })
  dataset?: string | null;

  @Field(() => String, { nullable: true, description: "A glob of a teacher's courses, matched now." })
  courses?: string | null;

  @Field(() => Float, { nullable: true, description: 'How long it lasts. By default, until it is revoked.' })
  days?: number | null;
}
