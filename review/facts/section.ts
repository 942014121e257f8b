/** Facts of one kind, worded once for both the prompt and the terminal. An empty section is not shown. */
export interface FactSection {
  title: string;
  /** One line of plain text each, most important first. */
  items: string[];
}
