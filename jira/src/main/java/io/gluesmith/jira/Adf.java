package io.gluesmith.jira;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.gluesmith.jira.CommentBody.Banner;
import io.gluesmith.jira.CommentBody.Block;
import io.gluesmith.jira.CommentBody.Bullets;
import io.gluesmith.jira.CommentBody.Code;
import io.gluesmith.jira.CommentBody.Heading;
import io.gluesmith.jira.CommentBody.Link;
import io.gluesmith.jira.CommentBody.Paragraph;
import io.gluesmith.jira.CommentBody.Span;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A document in the Atlassian Document Format, which Cloud takes. Its text nodes need no escaping. */
final class Adf {
    private Adf() {}

    static ObjectNode of(CommentBody document) {
        return parent("doc", document.blocks().stream().map(Adf::block)).put("version", 1);
    }

    private static ObjectNode block(Block block) {
        if (block instanceof Banner banner) {
            ObjectNode panel = parent("panel", Stream.of(block(Paragraph.of(banner.text()))));
            panel.putObject("attrs").put("panelType", banner.mood().name().toLowerCase(Locale.ROOT));
            return panel;
        }
        if (block instanceof Heading heading) {
            ObjectNode node = parent("heading", texts(heading.spans()));
            node.putObject("attrs").put("level", 3);
            return node;
        }
        if (block instanceof Bullets bullets) {
            return parent(
                    "bulletList", bullets.items().stream().map(item -> parent("listItem", Stream.of(block(item)))));
        }
        if (block instanceof Code code) {
            ObjectNode node =
                    parent("codeBlock", code.text().isEmpty() ? Stream.empty() : Stream.of(text(code.text())));
            node.putObject("attrs").put("language", code.language());
            return node;
        }
        if (block instanceof Link link) {
            ObjectNode mark = node("link");
            mark.putObject("attrs").put("href", link.target().toASCIIString());
            return parent("paragraph", Stream.of(marked(link.text().text(), mark)));
        }
        return parent("paragraph", texts(((Paragraph) block).spans()));
    }

    /** Jira refuses a whole comment for one empty text node. */
    private static Stream<ObjectNode> texts(List<Span> spans) {
        return spans.stream().filter(span -> !span.text().isEmpty()).map(span -> switch (span.style()) {
            case PLAIN -> text(span.text());
            case STRONG -> marked(span.text(), node("strong"));
            case CODE -> marked(span.text(), node("code"));
        });
    }

    private static ObjectNode marked(String text, ObjectNode mark) {
        ObjectNode node = text(text);
        node.putArray("marks").add(mark);
        return node;
    }

    private static ObjectNode text(String text) {
        return node("text").put("text", text);
    }

    private static ObjectNode parent(String type, Stream<ObjectNode> content) {
        ObjectNode node = node(type);
        node.putArray("content").addAll(content.toList());
        return node;
    }

    private static ObjectNode node(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }
}
