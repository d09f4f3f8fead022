import { Box, Button, Container } from '@mantine/core';
import { Database } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Link, Navigate, NavigationType, useLocation, useNavigationType } from 'react-router';
import { NotAllowed, Notice } from '../parts/notice.tsx';
import { useChosenDataset, useMay, useSession } from '../session/session.ts';
import { useAddress } from './address.ts';
import { Boundary } from './boundary.tsx';
import { Header } from './header.tsx';
import { type View, viewAt, VIEWS } from './views.ts';

const WIDTH = 1400;

export function Shell() {
  const { pathname } = useLocation();
  const { text } = useAddress();
  const view = viewAt(pathname) ?? VIEWS['/'];
  // A view starts afresh for another subject, so that one learner's figures never show under another's name.
  const subject = JSON.stringify([
    pathname,
    ...['dataset', 'course', 'learner', 'model', 'experiment'].map(text),
  ]);
  const main = useRef<HTMLDivElement>(null);
  const wasFollowed = useNavigationType() === NavigationType.Push;
  useEffect(() => {
    if (!wasFollowed) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [subject, wasFollowed]);

  return (
    <>
      <Box
        component="header"
        bg="var(--mantine-color-body)"
        style={{ borderBottom: '1px solid var(--line)' }}
      >
        <Container size={WIDTH} px="lg">
          <Header section={view.section} />
        </Container>
      </Box>
      <Container
        component="main"
        id="view"
        ref={main}
        tabIndex={-1}
        size={WIDTH}
        p="lg"
        pb={48}
        style={{ outline: 0 }}
      >
        <Boundary key={subject}>
          <Admitted view={view} />
        </Boundary>
      </Container>
    </>
  );
}

function Admitted({ view }: { view: View }) {
  const { datasets } = useSession();
  const { hash } = useLocation();
  const dataset = useChosenDataset();
  const named = useAddress().text('dataset');
  const [isAllowed, mayImport] = [useMay(view.needs ?? 'AGGREGATES'), useMay('DATA')];

  if (named === null && datasets.length > 0) {
    const { name } = datasets.find(({ simulated }) => !simulated) ?? datasets[0];
    return <Navigate replace to={`${hash ? `${hash}&` : '#'}dataset=${encodeURIComponent(name)}`} />;
  }
  if (!isAllowed) return <NotAllowed what="This view" />;
  if (dataset || (view === VIEWS['/data'] && mayImport)) return <view.Component />;
  return (
    <Notice
      icon={Database}
      title={
        datasets.length > 0 ? `You have no dataset called “${named ?? ''}”` : 'There is no data to show yet'
      }
      action={
        mayImport && (
          <Button component={Link} to="/data">
            Import data
          </Button>
        )
      }
    >
      {datasets.length > 0
        ? 'Choose another at the top of the page.'
        : mayImport
          ? 'Import exports from your learning platform, or a table of learners.'
          : 'Ask an admin to import data, or to give you your courses.'}
    </Notice>
  );
}
