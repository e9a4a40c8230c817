export default function EditorPanel() {
  return <p />;
}
