import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { NavigationType, useNavigationType } from 'react-router';
import { useAddress } from '../shell/address.ts';

const TYPING_MS = 250;

/** Sets `search` in the address. */
export function SearchBox() {
  const { text, change } = useAddress();
  const words = text('search') ?? '';
  const search = useDebouncedCallback((typed: string) => change({ search: typed }), TYPING_MS);
  // A pasted address that differs only after the # loads no new page.
  const box = useRef<HTMLInputElement>(null);
  const isFromBrowser = useNavigationType() === NavigationType.Pop;
  useEffect(() => {
    if (isFromBrowser && box.current) box.current.value = words;
  }, [isFromBrowser, words]);
  return (
    <TextInput
      ref={box}
      type="search"
      aria-label="Search learners"
      placeholder="Name, key or e-mail address"
      w={250}
      maxLength={200}
      leftSection={<Search size={15} />}
      defaultValue={words}
      onChange={(event) => search(event.target.value)}
    />
  );
}
