"""Writes the API reference, a page for each package, into the folder that it is given.

It reads a FileDescriptorSet with comments from standard input. `tools/api reference` runs it.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from google.protobuf import descriptor_pb2 as pb
from google.protobuf.descriptor_pb2 import DescriptorProto as Message
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto as File

Where = tuple[int, ...]  # The way to a declaration, by field numbers and indexes.

NOTICE = "`tools/api reference` writes this page from the comments in the protos."


class Writer:
    """Writes up one file."""

    def __init__(self, file: File, packages: Sequence[str]) -> None:
        self.file = file
        self.packages = packages
        self.comments = {
            tuple(place.path): " ".join(place.leading_comments.split())
            for place in file.source_code_info.location
        }

    def link(self, type_name: str) -> str:
        name = type_name.removeprefix(".")
        for package in self.packages:
            if name.startswith(package + "."):
                short = name.removeprefix(package + ".")
                page = "" if package == self.file.package else package + ".md"
                return f"[{short}]({page}#{short.replace('.', '').lower()})"
        return name.removeprefix("google.protobuf.")

    def type_of(self, field: Field, entries: dict[str, Message]) -> str:
        entry = entries.get(field.type_name.rpartition(".")[2])
        if entry is not None:
            key, value = (self.type_of(part, {}) for part in entry.field)
            return f"map from {key} to {value}"
        scalar: str = Field.Type.Name(field.type).removeprefix("TYPE_").lower()
        name = self.link(field.type_name) if field.type_name else scalar
        if field.label == Field.LABEL_REPEATED:
            return "repeated " + name
        return "optional " + name if field.proto3_optional else name

    def services(self) -> Iterator[str]:
        for i, service in enumerate(self.file.service):
            where = (File.SERVICE_FIELD_NUMBER, i)
            yield f"\n### {service.name}\n{self.comments[where]}"
            for j, call in enumerate(service.method):
                asks = "stream " * call.client_streaming + self.link(call.input_type)
                gets = "stream " * call.server_streaming + self.link(call.output_type)
                about = self.comments[(*where, pb.ServiceDescriptorProto.METHOD_FIELD_NUMBER, j)]
                yield f"- `{call.name}`({asks}) → {gets}: {about}"

    def types(self) -> Iterator[str]:
        for i, message in enumerate(self.file.message_type):
            yield from self.message(message, "", (File.MESSAGE_TYPE_FIELD_NUMBER, i))
        for i, enum in enumerate(self.file.enum_type):
            yield from self.enum(enum, "", (File.ENUM_TYPE_FIELD_NUMBER, i))
        for i, option in enumerate(self.file.extension):
            yield f"\n### Option {option.name}\n{self.comments[(File.EXTENSION_FIELD_NUMBER, i)]}"

    def message(self, message: Message, outer: str, where: Where) -> Iterator[str]:
        name = outer + message.name
        entries = {each.name: each for each in message.nested_type if each.options.map_entry}
        yield f"\n### {name}\n{self.comments[where]}"
        for i, field in enumerate(message.field):
            kind = self.type_of(field, entries)
            if field.HasField("oneof_index") and not field.proto3_optional:
                kind += f", one of `{message.oneof_decl[field.oneof_index].name}`"
            about = self.comments[(*where, Message.FIELD_FIELD_NUMBER, i)]
            yield f"- `{field.name}` {kind}: {about}"
        for i, inner in enumerate(message.nested_type):
            if inner.name not in entries:
                at = (*where, Message.NESTED_TYPE_FIELD_NUMBER, i)
                yield from self.message(inner, name + ".", at)
        for i, enum in enumerate(message.enum_type):
            yield from self.enum(enum, name + ".", (*where, Message.ENUM_TYPE_FIELD_NUMBER, i))

    def enum(self, enum: pb.EnumDescriptorProto, outer: str, where: Where) -> Iterator[str]:
        yield f"\n### {outer}{enum.name}\n{self.comments[where]}"
        for i, value in enumerate(enum.value):
            about = self.comments[(*where, pb.EnumDescriptorProto.VALUE_FIELD_NUMBER, i)]
            yield f"- `{value.name}`: {about}"


def page(package: str, writers: Sequence[Writer]) -> str:
    lines = [f"# {package}\n\n{NOTICE}"]
    services = [line for writer in writers for line in writer.services()]
    if services:
        lines += ["\n## Services", *services]
    for writer in writers:
        lines += [f"\n## {Path(writer.file.name).name}", *writer.types()]
    return "\n".join(lines) + "\n"


def main(folder: Path) -> None:
    files: dict[str, list[File]] = defaultdict(list)
    described = pb.FileDescriptorSet.FromString(sys.stdin.buffer.read())
    for file in sorted(described.file, key=lambda file: str(file.name)):
        if file.package.startswith("muster."):
            files[file.package].append(file)
    if not files:
        sys.exit("reference.py: there are no protos on standard input")

    packages = sorted(files, key=lambda package: (package != "muster.v1", package))
    pages = {name: page(name, [Writer(file, packages) for file in files[name]]) for name in files}
    listing = "".join(f"- [{package}]({package}.md)\n" for package in packages)
    pages["README"] = (
        f"# API reference\n\n{NOTICE}\n`muster.v1` has the services. The other packages have the"
        f" settings, commands and events of the\nrules, and the store's rows.\n\n{listing}"
    )

    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.md"):
        stale.unlink()
    for name, text in pages.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
