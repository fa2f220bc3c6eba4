import type { Message } from '@/lib/language/translate';
import type { Entry, Section } from '../../record/record';
import type { Processor } from '../bundle';
import { pointsElsewhere, saysNothing } from '../cells/answers';
import type { DateOrder } from '../cells/date';
import type { Target } from '../layouts/headings';

export interface Cell {
  heading: string;
  target: Target;
  text: string;
}

/** One row's cells, and what has been made of them. A cell that no reader accounts for goes into the notes, with a doubt. */
export class Row {
  /** An empty list is "none". A section that the row is silent on is left out. */
  readonly sections: Partial<Record<Section, Entry[]>> = {};
  readonly processors: Processor[] = [];
  readonly doubts: [Target, Message][] = [];
  /** `carried`: all that it says is in a field. `noted`: it was understood, and says more than the field holds. */
  readonly fates: Map<Cell, 'carried' | 'noted'> = new Map();

  constructor(
    readonly place: string,
    /** Those that are not empty. */
    readonly all: Cell[],
    readonly dateOrder: DateOrder | undefined,
  ) {}

  cells(...targets: Target[]): Cell[] {
    return this.all.filter(
      ({ target, text }) => targets.includes(target) && !saysNothing(text) && !pointsElsewhere(text),
    );
  }

  text(target: Target): string {
    return [...new Set(this.cells(target).map(({ text }) => text))].join('\n');
  }

  say(section: Section, entries: Entry[]): void {
    this.sections[section] = [...(this.sections[section] ?? []), ...entries];
  }

  settle(fate: 'carried' | 'noted', cells: Cell[]): void {
    for (const cell of cells) this.fates.set(cell, fate);
  }

  doubt(target: Target, message: Message): void {
    this.doubts.push([target, message]);
  }
}
