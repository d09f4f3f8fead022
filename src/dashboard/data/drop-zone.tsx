import { Button, Progress, Stack, Text, ThemeIcon } from '@mantine/core';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { type FileWithPath, useDropzone } from 'react-dropzone';
import { sendFiles } from '../api/http.ts';
import { useAction } from '../api/use-action.ts';
import { ActionProblem, Problem } from '../parts/notice.tsx';
import { bytesText, countOf, percent } from '../parts/wording.ts';

interface Props {
  /** Where to post these files. */
  pathFor: (files: readonly FileWithPath[]) => string;
  limits: { bytes: number; files: number };
  onSent: (upload: string) => void;
  small?: boolean;
}

export function DropZone({ pathFor, limits, onSent, small }: Props) {
  const { run, isRunning, error } = useAction();
  const [sent, setSent] = useState(0);
  const [excess, setExcess] = useState<string | null>(null);

  const limitsText = `${countOf(limits.files, 'file')} and ${bytesText(limits.bytes)}`;

  const upload = (files: FileWithPath[]) => {
    const bytes = files.reduce((total, { size }) => total + size, 0);
    setExcess(
      bytes > limits.bytes
        ? `These are ${bytesText(bytes)}, and an upload takes ${limitsText}. Zip them, or use \`learnergraph import\`.`
        : null,
    );
    if (files.length === 0 || bytes > limits.bytes) return;
    const form = new FormData();
    // A dropped folder keeps its shape, since a folder's name may be a course's.
    for (const file of files) form.append('files', file, (file.path ?? file.name).replace(/^\.?\//, ''));
    setSent(0);
    run(async () => onSent(((await sendFiles(pathFor(files), form, setSent)) as { id: string }).id));
  };
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    onDrop: upload,
    noClick: true,
    noKeyboard: true,
    disabled: isRunning,
  });

  return (
    <Stack gap="xs">
      <Stack
        {...getRootProps()}
        className="drop-zone"
        data-active={isDragActive || undefined}
        py={small ? 'md' : undefined}
        align="center"
        gap={6}
        ta="center"
      >
        <input {...getInputProps({ 'aria-label': 'Files to upload' })} />
        {!small && (
          <ThemeIcon variant="light" size={44} radius="xl">
            <Upload size={20} />
          </ThemeIcon>
        )}
        <Text fw={600}>
          {isRunning
            ? `Uploading, ${percent(sent)}`
            : small
              ? 'Drop more files here'
              : 'Drop files, a folder or a zip here'}
        </Text>
        {!small && (
          <Text c="dimmed" maw={520}>
            Logs, rosters and gradebooks from your learning platform, a table of learners, or a public dataset
            such as OULAD. At most {limitsText}.
          </Text>
        )}
        {isRunning ? (
          <Progress aria-label="Sent" w={260} my={14} value={Math.round(100 * sent)} />
        ) : (
          <Button mt={4} size={small ? 'xs' : 'sm'} variant={small ? 'default' : 'filled'} onClick={open}>
            Choose files
          </Button>
        )}
      </Stack>
      {excess ? <Problem>{excess}</Problem> : <ActionProblem error={error} />}
    </Stack>
  );
}
