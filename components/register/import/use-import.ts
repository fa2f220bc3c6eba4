'use client';

import { useRouter } from 'next/navigation';
import { useRef, useState } from 'react';
import { type BodyOf, callApi, type Problem } from '@/components/ui/api';
import { useT } from '@/components/ui/language';
import { problemOf } from '@/components/ui/use-api';
import type { ImportResult } from '@/lib/register/import/import-register';

export type Upload = BodyOf<'POST /register/imports'>;

interface State {
  result?: ImportResult;
  problem?: Problem;
  busy?: boolean;
  done?: boolean;
}

export interface Import extends State {
  upload: Upload;
  /** Shows what the file gives with these choices. */
  preview(upload: Upload): Promise<void>;
  /** The same, but a refusal is thrown and changes nothing, so that a dialog can show it. */
  attempt(upload: Upload): Promise<void>;
  save(): Promise<void>;
  refuse(problem: Problem): void;
}

export function useImport(): Import {
  const t = useT();
  const router = useRouter();
  const [upload, setUpload] = useState<Upload>({ content: '' });
  const [state, setState] = useState<State>({});
  const latest = useRef(0);
  const call = (next: Upload, preview: boolean): Promise<ImportResult> =>
    callApi({ route: 'POST /register/imports', body: { ...next, preview, language: t.language } });
  const send = async (next: Upload, preview: boolean): Promise<void> => {
    const turn = ++latest.current;
    const shown = next.content === upload.content && next.encoding === upload.encoding ? state.result : undefined;
    setUpload(next);
    setState({ result: shown, busy: true });
    const outcome = await call(next, preview).then(
      (result) => ({ result, done: !preview }),
      (failure) => ({ result: shown, problem: problemOf(failure, t) }),
    );
    if (turn === latest.current) setState(outcome);
    if (!preview) router.refresh();
  };
  return {
    ...state,
    upload,
    preview: (next) => send(next, true),
    async attempt(next) {
      const result = await call(next, true);
      latest.current++;
      setUpload(next);
      setState({ result });
    },
    save: () => send(upload, false),
    refuse: (problem) => setState({ problem }),
  };
}
