import { counted, figure } from "./counts";

const en = {
  title: "Options",
  lead: "Changes are saved at once, and reach your other devices encrypted.",
  shading: {
    heading: "Shading",
    everywhere: {
      label: "Shade on every site",
      hint:
        "A shaded page can tell which of its sentences, and which of its search results, you " +
        "have read, though never where or when. With this off, a page is shaded only when you " +
        "ask. The badge, the popup and the reader view work everywhere, unseen by the page.",
    },
    style: { label: "Style", hint: "Tint the background of read text, or let the text fade." },
    graded: {
      label: "Strength",
      hint: "Graded, a closer match recedes further, and near misses recede a little too.",
    },
    sample: "Sample",
  },
  matching: {
    heading: "What counts as read",
    threshold: {
      label: "Threshold",
      hint: "How alike two sentences must be. Lower catches more rewording, and errs more often.",
    },
    measure: {
      label: "Measure",
      hint: "How likeness is scored. Dice is a little stricter than cosine, and Jaccard much more.",
      names: { cosine: "Cosine", dice: "Dice", jaccard: "Jaccard" },
    },
    window: {
      label: "Time window",
      hint: "What you last read before this counts as new again. Nothing is deleted.",
      names: {
        1: "Last day",
        7: "Last week",
        30: "Last month",
        90: "Last 3 months",
        365: "Last year",
        0: "All time",
      } as Record<number, string>,
      days: (days: number) => `Last ${counted(days, "day")}`,
    },
    unit: {
      label: "Unit",
      hint:
        "A paragraph is judged from its sentences. Clauses are cut at punctuation, and are " +
        "recorded only from when you choose them.",
      names: { sentence: "Sentence", block: "Paragraph", clause: "Clause" },
    },
    furniture: {
      label: "Ignore navigation and footers",
      hint: "Menus and other parts around the content are not recorded, shaded or counted.",
    },
  },
  recording: {
    heading: "Recording",
    dwell: {
      label: "Seconds in view",
      hint: "How long a sentence must stay on the screen before it counts as read.",
      range: (least: number, most: number) => `Choose from ${least} to ${most} seconds.`,
    },
    allowListOnly: {
      label: "Allow-list mode",
      hint: "Record and check only the allowed sites below.",
    },
    paused: { label: "Pause in this browser", hint: "Record and check nothing until you resume." },
    never:
      "Mail, banking and chat sites are skipped by default. Never recorded: text you can edit, " +
      "private windows, pages that ask for a password, and private networks.",
  },
  sites: {
    heading: "Sites",
    shadedSites: {
      heading: "Always shaded",
      hint: "Shaded without asking. Add a search engine to have its results flagged.",
      field: "Site to always shade",
      empty: "None yet.",
    },
    allowedSites: {
      heading: "Allowed",
      hint: "Read in allow-list mode, and even if they are mail, banking or chat.",
      field: "Site to allow",
      empty: "No site is allowed by name.",
    },
    blockedSites: {
      heading: "Turned off",
      hint: "Neither recorded nor checked.",
      field: "Site to turn off",
      empty: "No site is turned off.",
    },
    reach: "Allowing or turning off a site covers its subdomains, and the narrowest rule wins.",
    add: "Add",
    added: (site: string) => `Added ${site}.`,
    moved: (site: string) => `Moved ${site} here from the other list.`,
    remove: (site: string) => `Remove ${site}`,
    refusals: {
      empty: "Type a site, such as example.com, or paste an address.",
      "not-web": "That is not a web address. Only http and https sites are read.",
      malformed: "That is not the name of a site. Type one such as example.com.",
      private: "That is no public site, and private networks are never read. Check the name.",
    },
  },
  reader: {
    heading: "Only what’s new",
    style: { label: "Style in the reader view", hint: "How read text recedes there." },
    fold: {
      label: "Fold exact copies away",
      hint: "Reworded sentences always stay, because one word can reverse a meaning.",
    },
  },
  shortcuts: { heading: "Shortcuts", unset: "Not set", change: "Change shortcuts" },
};

const ja: typeof en = {
  title: "設定",
  lead: "変更はすぐに保存され、暗号化したうえでほかの端末に同期されます。",
  shading: {
    heading: "色付け",
    everywhere: {
      label: "すべてのサイトで色を付ける",
      hint:
        "色を付けたページは、ページ内のどの文や検索結果が既読かを知ることができます。" +
        "いつ、どこで読んだかは伝わりません。オフの場合は、指示したときだけ色を付けます。" +
        "バッジ、ポップアップ、リーダー表示は、ページに知られることなくどこでも使えます。",
    },
    style: { label: "スタイル", hint: "既読の文の背景に色を付けるか、文字を薄くします。" },
    graded: {
      label: "濃淡",
      hint: "「段階的」では似ている文ほど控えめになり、しきい値に届かない文も少し控えめになります。",
    },
    sample: "表示例",
  },
  matching: {
    heading: "既読の判定",
    threshold: {
      label: "しきい値",
      hint: "同じ文とみなす類似度です。下げると言い換えを見つけやすくなりますが、誤判定も増えます。",
    },
    measure: {
      label: "類似度の尺度",
      hint: "ダイス係数はコサインよりやや厳しく、ジャッカード係数はさらに厳しい判定になります。",
      names: { cosine: "コサイン", dice: "ダイス", jaccard: "ジャッカード" },
    },
    window: {
      label: "対象期間",
      hint: "最後に読んだのがこれより前の文は、未読として扱います。履歴は削除されません。",
      names: {
        1: "過去 1 日",
        7: "過去 1 週間",
        30: "過去 1 か月",
        90: "過去 3 か月",
        365: "過去 1 年",
        0: "全期間",
      },
      days: (days) => `過去 ${figure(days)} 日`,
    },
    unit: {
      label: "判定の単位",
      hint: "段落は、含まれる文をもとに判定します。節は句読点で区切り、選んだ時点から記録します。",
      names: { sentence: "文", block: "段落", clause: "節" },
    },
    furniture: {
      label: "ナビゲーションやフッターを無視する",
      hint: "メニューなど本文以外の部分を、記録、色付け、集計の対象から外します。",
    },
  },
  recording: {
    heading: "記録",
    dwell: {
      label: "既読になるまでの秒数",
      hint: "この時間だけ画面に表示され続けた文を、既読として記録します。",
      range: (least, most) => `${least}〜${most} 秒の範囲で指定してください。`,
    },
    allowListOnly: {
      label: "許可リストモード",
      hint: "下で許可したサイトだけを記録、照合します。",
    },
    paused: { label: "このブラウザで一時停止", hint: "再開するまで、記録も照合も行いません。" },
    never:
      "メール、金融、チャットのサイトは初期設定で対象外です。入力欄の文字、プライベートウィンドウ、" +
      "パスワードを求めるページ、プライベートネットワークは一切記録しません。",
  },
  sites: {
    heading: "サイト",
    shadedSites: {
      heading: "常に色を付ける",
      hint: "開くだけで色を付けます。検索エンジンを追加すると、既読の検索結果に印が付きます。",
      field: "常に色を付けるサイト",
      empty: "まだありません。",
    },
    allowedSites: {
      heading: "許可",
      hint: "許可リストモードでも、メール、金融、チャットのサイトでも対象にします。",
      field: "許可するサイト",
      empty: "個別に許可したサイトはありません。",
    },
    blockedSites: {
      heading: "オフ",
      hint: "記録も照合も行いません。",
      field: "オフにするサイト",
      empty: "オフにしたサイトはありません。",
    },
    reach: "「許可」と「オフ」はサブドメインにも適用され、範囲の狭い指定が優先されます。",
    add: "追加",
    added: (site) => `${site} を追加しました。`,
    moved: (site) => `${site} をもう一方のリストから移しました。`,
    remove: (site) => `${site} を削除`,
    refusals: {
      empty: "example.com のようなサイト名を入力するか、URL を貼り付けてください。",
      "not-web": "ウェブのアドレスではありません。対象は http と https のサイトだけです。",
      malformed: "サイト名として読み取れません。example.com のように入力してください。",
      private: "公開サイトの名前ではありません。プライベートネットワークは常に対象外です。",
    },
  },
  reader: {
    heading: "未読だけ表示",
    style: { label: "リーダー表示のスタイル", hint: "既読の文を控えめに見せる方法です。" },
    fold: {
      label: "完全に同じ文を折りたたむ",
      hint: "一語で意味が逆になることもあるため、言い換えられた文は常に表示します。",
    },
  },
  shortcuts: { heading: "ショートカット", unset: "未設定", change: "ショートカットを変更" },
};

export const options = { en, ja };
