import type { ReactElement } from 'react';
import { filtersOf, type PageInput, translator } from '@/app/_session/visit';
import { QuestionnaireForm } from '@/components/questionnaires/questionnaire-form';
import { suggestionsFrom } from '@/components/questionnaires/suggestions';
import { Preferences } from '@/components/shell/preferences';
import { PageHeader } from '@/components/ui/page';
import { currentStore } from '@/lib/base/installation';
import { behindGate } from '@/lib/projections/gate';
import { STARTER_CATALOGUE } from '@/lib/register/catalogues/starter';
import { openQuestionnaire } from '@/lib/register/questionnaires/answer';

/** It needs no account, so it offers the starter's words and none of the organisation's own. */
export default async function QuestionnairePage(input: PageInput): Promise<ReactElement> {
  const t = await translator();
  const { token = '' } = await filtersOf(input);
  const open = await behindGate(currentStore(), (store) => openQuestionnaire(store, token, t));
  const lead =
    open &&
    (open.isNew ? t('questionnaire.newLead') : t('questionnaire.lead', { name: open.questions.texts.name ?? '' }));
  return (
    <main className="mx-auto max-w-2xl space-y-5 px-4 py-6">
      <PageHeader
        above={open?.organisation}
        title={t(!open ? 'questionnaire.closed' : open.isNew ? 'questionnaire.newTitle' : 'questionnaire.title')}
        lead={lead}
      />
      {open && (
        <QuestionnaireForm
          key={t.language}
          questions={open.questions}
          suggestions={suggestionsFrom(STARTER_CATALOGUE, t)}
          through={{ token, isNew: open.isNew }}
        />
      )}
      <div className="flex gap-5">
        <Preferences />
      </div>
    </main>
  );
}
