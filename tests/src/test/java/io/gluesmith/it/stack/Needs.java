package io.gluesmith.it.stack;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.it.stack.Role.Need;
import io.gluesmith.sandbox.gateway.AwsRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** The permissions that AWS checks for a call, those that it needs implicitly included. */
record Needs(AwsRequest request, String account) {
    static final String KMS_KEY_HEADER = "x-amz-server-side-encryption-aws-kms-key-id";

    List<Need> list() {
        return switch (request.service()) {
            case "s3" -> s3();
            case "glue" -> glue(request.json());
            case "states" ->
                own(request.json()
                        .path("executionArn")
                        .asText(request.json().path("stateMachineArn").asText()));
            case "secretsmanager" ->
                own(arn("secret:" + request.json().path("SecretId").asText() + Template.SECRET_SUFFIX));
            case "dynamodb" ->
                own(arn("table/" + request.json().path("TableName").asText()));
            case "athena" ->
                own(arn("workgroup/" + request.json().path("WorkGroup").asText("primary")));
            case "sns" -> own(request.form().get("TopicArn"));
            case "sts" -> own(request.form().getOrDefault("RoleArn", "*"));
            default -> own("*");
        };
    }

    private List<Need> s3() {
        String bucket = "arn:aws:s3:::" + request.bucket();
        String object = bucket + "/" + request.key();
        List<Need> needs = new ArrayList<>(
                switch (request.operation()) {
                    case "ListObjectsV2" ->
                        List.of(new Need(
                                "s3:ListBucket",
                                bucket,
                                Optional.ofNullable(request.query().get("prefix"))));
                    case "ListMultipartUploads" -> List.of(new Need("s3:ListBucketMultipartUploads", bucket));
                    case "GetBucketLifecycleConfiguration" -> List.of(new Need("s3:GetLifecycleConfiguration", bucket));
                    case "HeadObject" -> List.of(new Need("s3:GetObject", object));
                    case "CopyObject",
                            "CreateMultipartUpload",
                            "UploadPart",
                            "UploadPartCopy",
                            "CompleteMultipartUpload" -> List.of(new Need("s3:PutObject", object));
                    default -> own(object);
                });
        request.header("x-amz-copy-source")
                .map(source -> "arn:aws:s3:::" + SdkHttpUtils.urlDecode(source).replaceFirst("^/", ""))
                .ifPresent(source -> {
                    needs.add(new Need("s3:GetObject", source));
                    if (request.operation().equals("CopyObject")) {
                        needs.addAll(List.of(
                                new Need("s3:GetObjectTagging", source),
                                new Need("s3:PutObjectTagging", object),
                                new Need("s3:GetObjectAnnotation", source),
                                new Need("s3:PutObjectAnnotation", object)));
                    }
                });
        request.header("x-amz-tagging").ifPresent(tags -> needs.add(new Need("s3:PutObjectTagging", object)));
        // A conditional overwrite or delete reads the object's ETag.
        request.header("if-match").ifPresent(eTag -> needs.add(new Need("s3:GetObject", object)));
        request.header(KMS_KEY_HEADER)
                .ifPresent(key ->
                        needs.addAll(List.of(new Need("kms:GenerateDataKey", key), new Need("kms:Decrypt", key))));
        return needs;
    }

    private List<Need> glue(JsonNode call) {
        String operation = request.operation();
        if (operation.contains("Crawler")) {
            List<Need> needs =
                    new ArrayList<>(own(arn("crawler/" + call.path("Name").asText())));
            if (call.has("Role")) {
                needs.add(new Need("iam:PassRole", call.path("Role").asText()));
            }
            return needs;
        }
        String name = call.path("Name")
                .asText(call.at("/TableInput/Name")
                        .asText(call.at("/DatabaseInput/Name").asText("*")));
        String database = call.path("DatabaseName").asText(name);
        Stream<String> table = operation.endsWith("Database")
                ? Stream.empty()
                : Stream.of("table/" + database + "/" + call.path("TableName").asText(name));
        Stream<Need> key = Stream.of("kms:Decrypt", "kms:Encrypt", "kms:GenerateDataKey")
                .filter(action -> Deployed.CATALOG_KEY.contains(request.region()))
                .map(action -> new Need(action, Deployed.CATALOG_KEY));
        return Stream.concat(
                        Stream.concat(Stream.of("catalog", "database/" + database), table)
                                .flatMap(resource -> own(arn(resource)).stream()),
                        key)
                .toList();
    }

    private List<Need> own(String resource) {
        return List.of(new Need(request.service() + ":" + request.operation(), resource));
    }

    private String arn(String resource) {
        return String.join(":", "arn:aws", request.service(), request.region(), account, resource);
    }
}
