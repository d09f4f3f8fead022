import { useQuery } from '@apollo/client/react';
import { Select, type SelectProps } from '@mantine/core';
import { Search } from 'lucide-react';
import { failureOf } from '../api/failure.ts';
import { graphql } from '../api/graphql.ts';
import { line } from '../parts/wording.ts';
import { useDataset } from '../session/session.ts';
import { useAddress } from '../shell/address.ts';

const COURSE_NAMES = graphql(`
  query CourseNames($dataset: String!) {
    dataset(name: $dataset) {
      id
      courses(first: 10000) {
        nodes {
          id
          key
          name
        }
      }
    }
  }
`);

export function CourseSelect(props: SelectProps) {
  // The cache would take this for a page of the Courses view's list.
  const { data, error } = useQuery(COURSE_NAMES, {
    variables: { dataset: useDataset().name },
    fetchPolicy: 'no-cache',
  });
  const courses = data?.dataset?.courses.nodes.map(({ key, name }) => ({
    value: key,
    label: line(name, key),
  }));
  return (
    <Select
      searchable
      limit={100}
      w={240}
      data={courses ?? []}
      leftSection={<Search size={15} />}
      nothingFoundMessage={error ? failureOf(error).message : data ? 'No such course' : 'Loading…'}
      {...props}
    />
  );
}

export function CourseFinder() {
  const { linkTo, goTo } = useAddress();
  return (
    <CourseSelect
      aria-label="Go to a course"
      placeholder="Go to a course"
      value={null}
      onChange={(course) => goTo(linkTo('/course', { course }))}
    />
  );
}
