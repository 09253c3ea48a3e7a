package dev.gamebase.runtime.internal.http;

import dev.gamebase.core.Asset;
import dev.gamebase.core.Refusal;
import dev.gamebase.routes.internal.asset.EncryptedAssetLinks.Target;
import dev.gamebase.runtime.internal.Backend;

/** Serves a game's asset with no name, date or ETag, any of which would tell one asset from another. */
final class AssetRoute {
    // An SVG or a page that is opened by itself runs no script and loads nothing.
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

    private final Backend backend;

    AssetRoute(Backend backend) {
        this.backend = backend;
    }

    ApiResponse serve(String token) {
        long now = System.currentTimeMillis();
        Target target = backend.assetLinks().open(token, now).orElseThrow(AssetRoute::unknown);
        Asset asset = backend.catalog()
                .games()
                .find(target.game())
                .flatMap(rules -> rules.game().asset(target.name()))
                .orElseThrow(AssetRoute::unknown);
        return new ApiResponse(200)
                .bytes(asset.contentType(), asset.content())
                .header("cache-control", "private, max-age=" + (target.expiresAt() - now) / 1000)
                .header("content-security-policy", POLICY)
                .header("cross-origin-resource-policy", "cross-origin");
    }

    private static Refusal unknown() {
        return ApiResponse.notFound("This URL has expired, or names no asset");
    }
}
