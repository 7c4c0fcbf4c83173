// What the view uses of an answer of /vitals.json.

export interface Answer {
  scope: string;
  cards: { en: Card; zh: Card };
}

export interface Card {
  title: string;
  subtitle?: string;
  verdict?: Verdict;
  dials?: Dial[];
  facts?: { name: string; text: string }[];
  busiest: string;
  programs?: Program[];
  time: string;
  refresh: string;
  old: string;
}

export interface Verdict { text: string; note?: string; score: string; label?: string; mood: string; ink: string }
export interface Dial { symbol: string; percent: number; name: string; value: string; note: string; reason?: string }
export interface Program { name: string; pid: string; cpu: string; bar: number }
