package io.gluesmith.registrar.rules;

import io.gluesmith.core.model.lake.S3Folder;

/** One object. */
public record S3Key(String bucket, String key) {

    /**
     * Reads an address that someone typed.
     *
     * @throws IllegalArgumentException saying what an address looks like
     */
    public static S3Key of(String address) {
        S3Folder parsed = S3Folder.parse(address)
                .filter(folder -> !folder.prefix().isEmpty())
                .orElseThrow(() -> new IllegalArgumentException("write it as s3://bucket/folder/file"));
        String key = parsed.prefix();
        return new S3Key(parsed.bucket(), address.endsWith("/") ? key : key.substring(0, key.length() - 1));
    }

    public S3Folder folder() {
        return new S3Folder(bucket, key.substring(0, key.lastIndexOf('/') + 1));
    }

    public String uri() {
        return "s3://" + bucket + "/" + key;
    }
}
