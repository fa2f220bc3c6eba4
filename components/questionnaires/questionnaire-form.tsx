'use client';

import { type ReactElement, useState } from 'react';
import { type AnswerOf, submitForm } from '@/components/ui/api';
import { Field } from '@/components/ui/field';
import { FormErrors } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { Notice } from '@/components/ui/page';
import { STAY, useApi } from '@/components/ui/use-api';
import { sameJson } from '@/lib/base/collections';
import type { Questions } from '@/lib/register/questionnaires/questions';
import { firstAnswer, ListQuestion, labelsOf } from './list-question';

interface Props {
  questions: Questions;
  suggestions: Record<string, string[]>;
  /** A link's token, or the activity of somebody who is signed in. */
  through: { token: string; isNew: boolean } | { activityId: string };
}

type TextQuestion = keyof Questions['texts'];
const FIRST: TextQuestion[] = ['name', 'description', 'department', 'contact'];
const LAST: TextQuestion[] = ['source', 'provision', 'automatedDecisions'];

/** One activity in plain questions, on one page. */
export function QuestionnaireForm({ suggestions, through, ...props }: Props): ReactElement {
  const t = useT();
  const api = useApi();
  const [questions] = useState(props.questions);
  const [texts, setTexts] = useState(questions.texts);
  const [lists, setLists] = useState(questions.lists.map(firstAnswer));
  const [{ by, comment }, setAbout] = useState({ by: '', comment: '' });
  const [answered, setAnswered] = useState<AnswerOf<'POST /questionnaires/answers'>>();
  const isNew = 'isNew' in through && through.isNew;
  const changes = [
    ...[...FIRST, ...LAST].flatMap((name) =>
      (texts[name] || null) === (questions.texts[name] || null) ? [] : [[name, texts[name]]],
    ),
    ...questions.lists.flatMap((state, at) => {
      const labels = labelsOf(lists[at] ?? firstAnswer(state), state);
      return sameJson(labels, labelsOf(firstAnswer(state), state)) ? [] : [[state.question, labels]];
    }),
  ];
  const isChanged = changes.length > 0 || comment.trim() !== '';
  const send = (): void => {
    const body = { answers: Object.fromEntries(changes), comment, seen: isNew ? undefined : questions.digest };
    if ('activityId' in through)
      api.send(
        submitForm({ route: 'POST /activities/{id}/review', id: through.activityId, body }),
        ({ id }) => `/register/${id}`,
      );
    else
      api.send(
        submitForm({ route: 'POST /questionnaires/answers', body: { ...body, by, token: through.token } }),
        (answer) => {
          setAnswered(answer);
          return STAY;
        },
      );
  };
  if (answered)
    return (
      <output className="block space-y-3">
        <Notice tone="good">
          {`${t('questionnaire.thanks')}. ${answered.changed ? t('questionnaire.thanksChanged') : t('questionnaire.thanksConfirmed', { date: t.date(answered.reviewOn ?? Date.now()) })}`}
        </Notice>
        {isNew && (
          <button type="button" className="button" onClick={() => location.reload()}>
            {t('questionnaire.again')}
          </button>
        )}
      </output>
    );
  const text = (name: TextQuestion): ReactElement => (
    <Field
      key={name}
      within="answers."
      field={{
        name,
        label: t(`question.${name}`),
        required: name === 'name',
        kind: name === 'description' || LAST.includes(name) ? 'paragraph' : 'text',
      }}
      value={texts[name]}
      onChange={(value) => setTexts({ ...texts, [name]: String(value) })}
    />
  );
  return (
    <form
      className="max-w-2xl space-y-4 max-sm:text-base"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      {questions.lists.some(({ items }) => items?.some(({ reported }) => reported)) && (
        <Notice tone="warn">{t('questionnaire.reportedLead')}</Notice>
      )}
      <FormErrors problem={api.problem}>
        <div className="space-y-6">
          {FIRST.map(text)}
          {questions.lists.map((state, at) => (
            <ListQuestion
              key={state.question}
              state={state}
              answer={lists[at] ?? firstAnswer(state)}
              suggestions={suggestions[state.question] ?? []}
              onChange={(answer) => setLists(lists.with(at, answer))}
            />
          ))}
          {LAST.map(text)}
          <Field
            field={{ name: 'comment', label: t('questionnaire.comment'), kind: 'paragraph' }}
            value={comment}
            onChange={(value) => setAbout({ by, comment: String(value) })}
          />
          {'token' in through && (
            <Field
              field={{ name: 'by', label: t('questionnaire.by'), autoComplete: 'name' }}
              value={by}
              onChange={(value) => setAbout({ comment, by: String(value) })}
            />
          )}
        </div>
      </FormErrors>
      <div className="sticky bottom-0 space-y-2 border-t border-rule bg-page py-3">
        {api.problem && <p className="text-bad">{api.problem.message}</p>}
        <button type="submit" className="button-primary h-11 w-full justify-center" disabled={api.busy}>
          {t(
            isNew
              ? 'questionnaire.sendNew'
              : !isChanged
                ? 'questionnaire.confirm'
                : 'token' in through
                  ? 'questionnaire.send'
                  : 'ui.save',
          )}
        </button>
      </div>
    </form>
  );
}
