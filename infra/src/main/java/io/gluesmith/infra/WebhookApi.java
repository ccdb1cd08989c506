package io.gluesmith.infra;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.aws_apigatewayv2_integrations.HttpLambdaIntegration;
import software.amazon.awscdk.services.apigatewayv2.AddRoutesOptions;
import software.amazon.awscdk.services.apigatewayv2.CfnStage;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.apigatewayv2.HttpMethod;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.stepfunctions.StateMachine;
import software.constructs.Construct;

/** The throttled HTTP API that Jira calls, and the function behind it. */
final class WebhookApi {
    private static final String ROUTE = "/jira";
    private static final String ACCESS_LOG = """
            {"requestId":"$context.requestId","ip":"$context.identity.sourceIp","route":"$context.routeKey",\
            "status":"$context.status","error":"$context.integrationErrorMessage"}""";

    private final HttpApi api;

    WebhookApi(Construct scope, Functions functions, StateMachine machine, Grant readSecret) {
        Function function = functions.create(new Functions.Spec(
                "Webhook",
                "webhook.WebhookHandler",
                "/gluesmith/",
                // API Gateway waits for 30 seconds.
                Duration.seconds(28),
                Map.of("GLUESMITH_STATE_MACHINE", machine.getStateMachineArn()),
                List.of(readSecret, Grant.on(machine.getStateMachineArn(), "states:StartExecution"))));
        this.api = HttpApi.Builder.create(scope, "Api").apiName("gluesmith").build();
        api.addRoutes(AddRoutesOptions.builder()
                .path(ROUTE)
                .methods(List.of(HttpMethod.POST))
                .integration(new HttpLambdaIntegration("Webhook", function))
                .build());
        CfnStage stage = (CfnStage)
                requireNonNull(requireNonNull(api.getDefaultStage()).getNode().getDefaultChild());
        stage.setDefaultRouteSettings(CfnStage.RouteSettingsProperty.builder()
                .throttlingRateLimit(10)
                .throttlingBurstLimit(100)
                .build());
        stage.setAccessLogSettings(CfnStage.AccessLogSettingsProperty.builder()
                .destinationArn(
                        Functions.vendedLogGroup(scope, "ApiLog", "apigateway").getLogGroupArn())
                .format(ACCESS_LOG)
                .build());
        NagExceptions.accept(
                api, "APIG4", "Jira signs the body, which an authorizer never sees, so the function checks it.");
    }

    String url() {
        return api.getApiEndpoint() + ROUTE;
    }
}
