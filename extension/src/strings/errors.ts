/** Each is one line: the cause, then what to do. */

const en = {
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
  notSaved: (cause: string) => `That change was not saved. ${cause}`,
  notSynced: (cause: string) => `Settings apply here, but are not synced. ${cause}`,
  /** The server speaks English, and says more than its code does. */
  fromServer: (_code: string, message: string) => message,
};

const JAPANESE_BY_CODE = new Map([
  ["invalid", "サーバーがリクエストを受け付けませんでした。拡張機能とサーバーを更新してください。"],
  ["too_large", "サーバーの上限を超えています。不要な履歴やサイトの登録を削除してください。"],
  [
    "unauthorized",
    "サーバーに認証されませんでした。コードが使用済みや期限切れでないか確かめるか、" +
      "ログインし直してください。",
  ],
  ["wrong_key", "このブラウザの鍵がアカウントと一致しません。ログインし直してください。"],
  ["broken_seal", "サーバーが暗号化データを開けませんでした。管理者に連絡してください。"],
  ["unknown_format", "新しいバージョンで作られたデータです。サーバーを更新してください。"],
  ["unavailable", "サーバーが応答できない状態です。しばらくしてからお試しください。"],
]);

const ja: typeof en = {
  notACode: {
    invite: (prefix) => `招待コードではありません。招待コードは ${prefix} で始まります。`,
    setup: (prefix) => `セットアップコードではありません。正しいコードは ${prefix} で始まります。`,
  },
  otherKind: {
    invite: "これはセットアップコードです。ログインの欄に入力してください。",
    setup: "これは招待コードです。新規登録の欄に入力してください。",
  },
  mistyped: "コードに誤りがあるか、途中で切れています。全体をコピーし直してください。",
  noServerInCode: "コードにサーバーのアドレスが含まれていません。再発行を依頼してください。",
  notHttps: (server) =>
    `${server} は HTTPS ではありません。HTTP はこのコンピューター内でのみ使えます。`,
  unreachable: (server) => `${server} に接続できません。サーバーが動いているか確かめてください。`,
  notKidoku: (server) =>
    `${server} から Kidoku サーバーの応答がありません。しばらくしてからお試しください。`,
  brokenSeal: "暗号化データを開けません。改ざんされたか、別の鍵で暗号化されています。",
  unknownFormat: "新しいバージョンで作られたデータです。Kidoku を更新してください。",
  rolledBack:
    "サーバーの設定が、このブラウザの設定より古くなっています。" +
    "バックアップから復元した場合は、ログインし直してください。",
  unexpected: (kind) => `ブラウザで問題が発生しました（${kind}）。もう一度お試しください。`,
  notSaved: (cause) => `変更を保存できませんでした。${cause}`,
  notSynced: (cause) => `設定はこのブラウザでは有効ですが、同期できていません。${cause}`,
  fromServer: (code) =>
    JAPANESE_BY_CODE.get(code) ??
    `サーバーで問題が発生しました（${code}）。しばらくしてからお試しください。`,
};

export const errors = { en, ja };
