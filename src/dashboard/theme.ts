import { createTheme } from '@mantine/core';

const FONT = '"Inter Variable", system-ui, sans-serif';

const DIALOG = { styles: { title: { fontWeight: 600 } } };

export const theme = createTheme({
  fontFamily: FONT,
  headings: {
    fontFamily: FONT,
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.625rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.875rem' } },
  },
  colors: {
    // prettier-ignore
    brand: ['#eef5fc', '#dceafa', '#b9d5f2', '#8dbdee', '#63a3e0', '#3d8bd4', '#2a70bb', '#1f5fa8', '#1a508d', '#164273'],
    // prettier-ignore
    dark: ['#e3e8f0', '#c2cad7', '#9ca8ba', '#6c788b', '#384355', '#2b3443', '#212936', '#181f2a', '#131922', '#10151d'],
    // prettier-ignore
    amber: ['#fff7e8', '#fdeccb', '#f9d99b', '#f5c46f', '#f0b35b', '#dd9530', '#b97416', '#955a0e', '#7c4a0b', '#6b3f09'],
    // prettier-ignore
    red: ['#fdf1ec', '#fbe0d5', '#f6c0a9', '#f59e6b', '#e77c47', '#d6602a', '#c24d18', '#b0400f', '#92340c', '#7d2c0a'],
  },
  primaryColor: 'brand',
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Accordion: { styles: { label: { fontSize: 'var(--mantine-font-size-sm)', fontWeight: 500 } } },
    Anchor: { defaultProps: { inherit: true } },
    Badge: {
      defaultProps: {
        variant: 'light',
        radius: 'sm',
        tt: 'none',
        fw: 500,
        fz: 'xs',
        lts: 0,
        px: 8,
        miw: 'max-content',
      },
    },
    CloseButton: { defaultProps: { 'aria-label': 'Close' } },
    Drawer: DIALOG,
    Modal: DIALOG,
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Table: { defaultProps: { borderColor: 'var(--line)', verticalSpacing: 'xs' } },
    Text: { defaultProps: { size: 'sm' } },
    Tooltip: { defaultProps: { events: { hover: true, focus: true, touch: false }, fz: 'xs' } },
  },
});
