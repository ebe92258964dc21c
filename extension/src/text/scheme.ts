/** The word and tag lists of scheme 1, from the file that the Python package loads. */

import lists from "../../../chalicelib/text/scheme.json";

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

export const VERSION = lists.version;

export const BLOCK_TAGS = words(lists.blockTags);
export const UNSEEN_TAGS = words(lists.unseenTags);

export const NEVER_FINAL = words(lists.neverFinal);
export const BEFORE_NUMBER = words(lists.beforeNumber);
export const SELDOM_FINAL = words(lists.seldomFinal);
export const OPENERS = words(lists.openers);
export const AFTER_ORDINAL = words(lists.afterOrdinal);

export const ZEROS = words(lists.zeros);
export const NEGATIONS = words(lists.negations);
export const NEGATION_MARKS = words(lists.negationMarks);
export const NOT_NEGATED_BY_UN = words(lists.notNegatedByUn);
export const NUMBER_WORDS: ReadonlyMap<string, string> = new Map(Object.entries(lists.numberWords));
