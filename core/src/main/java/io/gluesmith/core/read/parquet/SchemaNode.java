package io.gluesmith.core.read.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** A footer's schema as the tree that it lists depth first. */
record SchemaNode(SchemaElement element, List<SchemaNode> children) {
    private static final int DEEPEST = 100;

    static SchemaNode root(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        SchemaNode root = next(rest, 0);
        if (rest.hasNext() || root.children.isEmpty()) {
            throw BadFooterException.damaged("its schema is not one tree of columns");
        }
        return root;
    }

    private static SchemaNode next(Iterator<SchemaElement> rest, int depth) {
        if (depth > DEEPEST) {
            throw new BadFooterException("its schema is nested over " + DEEPEST + " deep");
        }
        if (!rest.hasNext()) {
            throw BadFooterException.damaged("its schema ends early");
        }
        SchemaElement element = rest.next();
        List<SchemaNode> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(next(rest, depth + 1));
        }
        return new SchemaNode(element, children);
    }

    String name() {
        return element.getName();
    }

    boolean isPrimitive() {
        return element.isSetType() && children.isEmpty();
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isList() {
        return element.getConverted_type() == ConvertedType.LIST
                || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    }

    /** Some writers put MAP_KEY_VALUE where MAP belongs. */
    boolean isMap() {
        return element.getConverted_type() == ConvertedType.MAP
                || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    }
}
