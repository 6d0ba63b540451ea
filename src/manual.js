// The manual's links are written for its folder. This points them at rustdoc's pages and the package's files.
{
    const { package: folder, version } = document.currentScript.dataset;
    const root = location.hostname.endsWith("docs.rs")
        ? "https://docs.rs/crate/keyblit/" + version + "/source/"
        : "file:///" + encodeURI(folder.replaceAll("\\", "/").replace(/^\//, "")) + "/";

    for (const element of document.currentScript.closest(".docblock").querySelectorAll("a[href], img")) {
        const attribute = element.tagName === "IMG" ? "src" : "href";
        const target = element.getAttribute(attribute);
        const [, page, anchor] = target.match(/^([\w-]+)\.md(#.*)?$/) ?? [];
        if (page) {
            const module = page === "loop" ? "game_loop" : page.replaceAll("-", "_");
            element.setAttribute(attribute, "../" + module + "/index.html" + (anchor ?? ""));
        } else if (!/^(#|https:)/.test(target)) {
            element.setAttribute(attribute, new URL(target, root + "docs/"));
        }
    }
}
