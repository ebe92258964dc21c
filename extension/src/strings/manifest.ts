/** The `_locales` files, from which a browser names the extension and its shortcuts. */

import { LANGUAGES, type Language, stringsIn } from "./table";

function messagesIn(language: Language) {
  const { name, tagline, commands } = stringsIn(language);
  return { name, tagline, ...commands };
}

/** What stands for a message in the manifest. */
export function localised(key: keyof ReturnType<typeof messagesIn>): string {
  return `__MSG_${key}__`;
}

export function localeFiles(): { relativeDest: string; contents: string }[] {
  return LANGUAGES.map((language) => {
    const entries = Object.entries(messagesIn(language)).map(([key, message]) => [
      key,
      { message },
    ]);
    return {
      relativeDest: `_locales/${language}/messages.json`,
      contents: JSON.stringify(Object.fromEntries(entries)),
    };
  });
}
