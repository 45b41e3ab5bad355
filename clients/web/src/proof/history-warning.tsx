export function HistoryWarning() {
  return null;
}
