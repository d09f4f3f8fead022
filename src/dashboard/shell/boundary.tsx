import { Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Notice } from '../parts/notice.tsx';

/** The usual cause is an upgrade of the server, after which this page asks for code that is gone. */
export class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <Notice
        icon={CircleAlert}
        title="This view could not be drawn"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        Reload the page. If that does not help, the browser’s console has the details to report.
      </Notice>
    );
  }
}
