package io.gluesmith.core.aws.client;

/** Says when to stop beginning work. What is left can be taken up by another call. It is asked from many threads. */
public interface Deadline {
    Deadline NONE = () -> false;

    boolean hasPassed();
}
