/** Everything that the extension says to a person. Another language is another `Strings`. */

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const english = {
  language: "en",
  name: "Kidoku",
  tagline: "Shades what you have already read, so that what is new stands out.",
  commands: {
    toggleShading: "Shade or unshade this page",
    nextNew: "Jump to the next new passage",
    readerView: "Show only what is new",
  },
  /** On the toolbar badge, which has room for about four letters. */
  pausedBadge: "off",
  /** After the title of a search result. */
  flags: { address: "Read", snippet: "Text already read" },

  errors: {
    notACode: {
      invite: (prefix: string) => `That is not an invite, which begins with ${prefix}`,
      setup: (prefix: string) => `That is not a setup code, which begins with ${prefix}`,
    },
    otherKind: {
      invite: "That is a setup code, not an invite. Use it to sign in.",
      setup: "That is an invite, not a setup code. Use it to sign up.",
    },
    mistyped: "That code is mistyped or cut short. Copy it again, whole.",
    noServerInCode: "That code holds no server address. Ask for a new one.",
    notHttps: (server: string) => `${server} is not HTTPS. Plain HTTP is only for this computer.`,
    unreachable: (server: string) => `Cannot reach ${server}. Check that the server is running.`,
    notKidoku: (server: string) => `${server} did not answer as a Kidoku server does. Try later.`,
    brokenSeal: "Sealed data does not open: it was altered, or sealed under another key.",
    unknownFormat: "Stored data comes from a newer release. Upgrade Kidoku.",
    rolledBack:
      "The server holds older settings than this browser has seen. If it was restored from a " +
      "backup, sign out and in again.",
    unexpected: (kind: string) => `Something went wrong in the browser (${kind}). Try again.`,
  },

  checking: "Checking this page…",

  skipped: {
    "signed-out": "You are signed out, so nothing is recorded or checked.",
    paused: "Kidoku is paused, so nothing is recorded or checked.",
    "site-off": "Kidoku is off for this site.",
    "not-allowed": "This site is not on your allow-list.",
    sensitive: "This looks like mail, banking or chat, so it is neither recorded nor checked.",
    "private-window": "Kidoku leaves private windows alone.",
    "private-host": "This page is on a private network, so it is neither recorded nor checked.",
    password: "This page asks for a password, so it is neither recorded nor checked.",
    unsupported: "Kidoku cannot read this kind of page.",
  },

  trouble: {
    unreachable: "The server cannot be reached. What you read is kept here and sent later.",
    refused: "The server no longer accepts this browser. Sign out, then sign in again.",
    full: "This browser can hold no more unsent reading. Reconnect to the server to record again.",
    fault: "The server or this browser’s storage has a fault. Reload the page to try again.",
  },

  tally: {
    share: (percent: number) => `${percent}% read`,
    fresh: (count: number) => counted(count, "new sentence"),
    freshClauses: (count: number) => counted(count, "new clause"),
    changed: (count: number) => `${count.toLocaleString("en")} changed`,
    partial: "from only the newest part of your history",
    separator: ", ",
    nothingToJudge: "This page has no sentences long enough to judge.",
  },

  looks: {
    exact: "Read before",
    similar: "Read in other words",
    changed: "Figure or negation changed",
  },

  popup: {
    sources: "Where you read it",
    sentences: (count: number) => counted(count, "sentence"),
    justNow: "just now",
    shade: "Shade this page",
    unshade: "Remove shading",
    alwaysShade: (site: string) => `Always shade ${site}`,
    shadedEverywhere: "Shading is on for every site.",
    consent: "A shaded page can tell which of its sentences you have read.",
    options: "Options",
    setUp: "Set up Kidoku",
  },

  options: {
    title: "Kidoku options",
    pointsTo: (server: string) => `This code points to ${server}`,

    signIn: {
      heading: "I have an account",
      hint: "Paste the code that you saved when you signed up.",
      field: "Setup code",
      button: "Sign in",
    },
    signUp: {
      heading: "I am new here",
      hint: "“kidoku serve” prints an invite, or the server’s owner gives you one.",
      field: "Invite",
      button: "Sign up",
      unfinished: "Your last sign-up was not finished. Sign up again to pick it up.",
    },
    saveCode: {
      heading: "Save your setup code",
      why:
        "It is the only key to your history, and you need it to add another device. " +
        "This browser forgets it when you continue, and nobody can reset it.",
      copy: "Copy",
      copied: "Copied to the clipboard.",
      download: "Download",
      fileName: "kidoku-setup-code.txt",
      confirm: "I have saved it somewhere safe",
      button: "Continue",
      discard: "Start over",
      discardWarning: "Forget this code? Its invite has been used, so you will need another.",
    },
    account: {
      heading: "Signed in",
      server: "Server",
      next: "Read as you always do. The toolbar badge shows how much of a page you have read before.",
      signOut: "Sign out",
      signOutWarning: (count: number) =>
        `${counted(count, "recording")} could not be sent, and will be lost. Sign out?`,
    },
    shading: {
      heading: "Shading",
      everywhere: "Shade on every site",
      consent:
        "A shaded page’s scripts can tell which of its sentences you have read, though not where " +
        "or when. So a page is shaded only when you ask, or on the sites you allow.",
      shortcut: "Shade or unshade a page with the toolbar button, or with",
      sites: "Sites that are always shaded",
      noSites: "None yet. Add one from the toolbar button.",
      remove: "Remove",
      removeSite: (site: string) => `Remove ${site}`,
    },
    recording: {
      heading: "Recording",
      dwell: "Seconds in view before a sentence counts as read",
      dwellRange: (least: number, most: number) => `Choose from ${least} to ${most} seconds.`,
      never:
        "Never recorded: text you can edit, private windows, pages that ask for a password, and " +
        "private networks. The text itself never leaves this browser.",
    },
  },
};

export type Strings = typeof english;

export const strings: Strings = english;
