import {
  ActionIcon,
  Anchor,
  Group,
  Menu,
  Select,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import {
  BrainCircuit,
  ChartScatter,
  Code,
  Database,
  LayoutGrid,
  LogOut,
  Moon,
  Sun,
  Upload,
  UserRound,
} from 'lucide-react';
import { Link } from 'react-router';
import { sentenceCase } from '../parts/wording.ts';
import { useChosenDataset, useSession } from '../session/session.ts';
import { hasToken, signOut } from '../session/token.ts';
import { useAddress } from './address.ts';
import { Logo } from './logo.tsx';
import { type Section, VIEWS } from './views.ts';

const SECTIONS = [
  { path: '/', label: 'Courses', Icon: LayoutGrid },
  { path: '/map', label: 'Map', Icon: ChartScatter },
  { path: '/models', label: 'Models', Icon: BrainCircuit },
  { path: '/data', label: 'Data', Icon: Upload },
] as const;

export function Header({ section }: { section: Section }) {
  const { me, datasets } = useSession();
  const dataset = useChosenDataset();
  const { linkTo, goTo } = useAddress();
  const allowed = SECTIONS.filter(({ path }) => me.permissions.includes(VIEWS[path].needs ?? 'AGGREGATES'));
  return (
    <Group mih={56} py={8} gap="sm">
      {/* A link to #view would replace the view's own address. */}
      <Anchor
        component="button"
        className="skip-link"
        onClick={() => document.getElementById('view')?.focus()}
      >
        Skip to the view
      </Anchor>
      <Logo nameFrom="md" />
      <Group component="nav" aria-label="Views" gap={2} ml={{ md: 'lg' }} mr="auto">
        {allowed.map(({ path, label, Icon }) => (
          <Link
            key={path}
            to={linkTo(path)}
            className="view-link mantine-focus-auto"
            aria-current={path === section ? 'page' : undefined}
          >
            <Icon size={16} />
            {label}
          </Link>
        ))}
      </Group>
      <Select
        aria-label="Dataset"
        placeholder="No dataset"
        w={{ base: 170, md: 220 }}
        leftSection={<Database size={15} />}
        data={datasets.map(({ name }) => name)}
        value={dataset?.name ?? null}
        onChange={(name) => goTo(linkTo(section, { dataset: name }))}
      />
      <SchemeSwitch />
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size="input-sm" aria-label="Account">
            <UserRound size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>
            {me.name} · {sentenceCase(me.role)}
          </Menu.Label>
          <Menu.Item component="a" href="/playground" target="_blank" leftSection={<Code size={15} />}>
            GraphQL explorer
          </Menu.Item>
          {hasToken() && (
            <Menu.Item onClick={signOut} leftSection={<LogOut size={15} />}>
              Sign out
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}

function SchemeSwitch() {
  const { toggleColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  const label = isDark ? 'Use the light theme' : 'Use the dark theme';
  return (
    <Tooltip label={label}>
      <ActionIcon variant="default" size="input-sm" aria-label={label} onClick={toggleColorScheme}>
        {isDark ? <Sun size={16} /> : <Moon size={16} />}
      </ActionIcon>
    </Tooltip>
  );
}
