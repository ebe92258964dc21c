/** Mail, banking and chat, known by their addresses. They are skipped until the user allows them. */

import type { Address } from "./addresses";

const MAIL = `outlook.com outlook.live.com outlook.office.com outlook.office365.com
  outlook.cloud.microsoft icloud.com fastmail.com hey.com tuta.com gmx.net gmx.com web.de mail.com
  posteo.de mailbox.org superhuman.com`;
const BANKING = `chase.com wellsfargo.com citi.com capitalone.com americanexpress.com discover.com
  pnc.com truist.com ally.com schwab.com fidelity.com vanguard.com td.com rbc.com bmo.com cibc.com
  hsbc.com hsbc.co.uk barclays.co.uk natwest.com nationwide.co.uk santander.co.uk monzo.com
  revolut.com wise.com n26.com ing.de ing.nl dkb.de sparkasse.de bnpparibas credit-agricole.fr
  anz.com.au nab.com.au westpac.com.au paypal.com venmo.com coinbase.com dashboard.stripe.com
  bk.mufg.jp smbc.co.jp smbc-card.com netbk.co.jp resonabank.co.jp sbisec.co.jp rakuten-sec.co.jp
  rakuten-card.co.jp moneyforward.com paypay.ne.jp kbstar.com shinhan.com`;
const CHAT = `slack.com discord.com web.whatsapp.com web.telegram.org messenger.com
  teams.microsoft.com teams.live.com teams.cloud.microsoft meet.google.com voice.google.com
  app.element.io zulipchat.com zoom.us chatwork.com wx.qq.com web.wechat.com chatgpt.com claude.ai
  gemini.google.com copilot.microsoft.com`;

const SITES = [MAIL, BANKING, CHAT].flatMap((list) => list.split(/\s+/));
const SENSITIVE_LABEL =
  /^(?:(?:web|e-?)?mail[0-9]*|owa|inbox|chat|messages|bankof.+|.*bank|.*banking)$/;
const SENSITIVE_PATH = /^\/(?:messages|messaging|direct|inbox|i\/chat|webmail|owa)(?=\/|$)/;

export function isWithin(site: string, domain: string): boolean {
  return `.${site}`.endsWith(`.${domain}`);
}

/** The widest domain of this site that is mail, banking or chat, if there is one. */
export function sensitiveDomainOf(site: string): string | undefined {
  const labels = site.split(".");
  const named = labels.findLastIndex((label) => SENSITIVE_LABEL.test(label));
  const listed = SITES.find((domain) => isWithin(site, domain));
  return listed ?? (named < 0 ? undefined : labels.slice(named).join("."));
}

/** A social site keeps messages beside public pages. They are allowed apart, by the name given here. */
export function privateAreaOf({ site, page }: Address): string | undefined {
  const path = SENSITIVE_PATH.exec(new URL(page).pathname)?.[0];
  return path && !sensitiveDomainOf(site) ? site + path : undefined;
}
